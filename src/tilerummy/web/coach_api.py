"""The routes of the coach and the companion."""

from fastapi import APIRouter

from . import scorepad_api

router = APIRouter()
router.include_router(scorepad_api.router)
