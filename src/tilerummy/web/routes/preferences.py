"""Switching the language and the theme."""

from fastapi import APIRouter, Response

from ..preferences import REMEMBERED_SECONDS
from ..protocol.site import Preferences

router = APIRouter(prefix="/api")


@router.post("/preferences", status_code=204)
def remember(preferences: Preferences, response: Response) -> None:
    """The server sets these cookies because Safari drops a script's after a week."""
    for name, value in preferences.model_dump(exclude_none=True).items():
        response.set_cookie(name, value, max_age=REMEMBERED_SECONDS, httponly=True)
