"""Outside bots: their tokens, their socket, and challenges to them."""

from fastapi import APIRouter

router = APIRouter()
