"""The club's list of tables, blocks and reports."""
