"""The club's page, and its live list of open tables and games to watch."""

from fastapi import APIRouter

router = APIRouter()
