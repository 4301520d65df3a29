"""Joining a club that is for members only, and the privacy page."""

from fastapi import APIRouter

router = APIRouter()
