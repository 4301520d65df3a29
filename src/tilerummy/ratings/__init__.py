"""Ratings for each preset: how a match moves them, their history, and the leaderboards."""
