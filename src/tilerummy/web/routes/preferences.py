"""Switching the language and the theme."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from ..preferences import REMEMBERED_SECONDS

router = APIRouter(prefix="/api")


class Preferences(BaseModel):
    language: Literal["en", "el"] | None = None
    theme: Literal["light", "dark", "auto"] | None = None


@router.post("/preferences", status_code=204)
def remember(preferences: Preferences, response: Response) -> None:
    """The server sets these cookies because Safari drops a script's after a week."""
    for name, value in preferences.model_dump(exclude_none=True).items():
        response.set_cookie(name, value, max_age=REMEMBERED_SECONDS, httponly=True)
