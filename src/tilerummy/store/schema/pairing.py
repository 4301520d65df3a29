"""Requests for quick pairing."""
