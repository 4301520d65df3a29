"""Ratings, their history, and the leaderboard."""

from fastapi import APIRouter

router = APIRouter()
