"""Saved tables in SQLite or PostgreSQL, and the file to which a finished game is exported."""
