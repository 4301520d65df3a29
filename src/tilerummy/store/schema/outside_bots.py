"""Outside bots and their challenges."""
