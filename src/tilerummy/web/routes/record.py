"""A player's record, recent results and puzzle streak."""

from fastapi import APIRouter

router = APIRouter()
