"""Quick pairing."""

from fastapi import APIRouter

router = APIRouter()
