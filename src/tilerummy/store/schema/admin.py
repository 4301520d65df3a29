"""Bans, membership and expiry."""
