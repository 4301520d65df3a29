"""What was said at each table."""
