"""Blocking and reporting a player."""

from fastapi import APIRouter

router = APIRouter()
