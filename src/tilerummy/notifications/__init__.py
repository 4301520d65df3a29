"""Telling players what has happened while they were away, by Web Push."""
