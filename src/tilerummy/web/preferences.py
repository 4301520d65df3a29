"""The visitor's language and theme, and the cookies that remember them."""

from typing import Literal

from babel import negotiate_locale
from fastapi import APIRouter, Response
from fastapi.requests import HTTPConnection
from pydantic import BaseModel

from ..words import LANGUAGES

# Browsers keep no cookie for longer.
REMEMBERED_SECONDS = 400 * 24 * 60 * 60

router = APIRouter(prefix="/api")


def language(request: HTTPConnection) -> str:
    """The language chosen with the switch, or else the first of the browser's that we speak."""
    accepted = request.headers.get("accept-language", "").split(",")
    wanted = [request.cookies.get("language", ""), *accepted]
    tags = [tag.split(";")[0].strip().lower() for tag in wanted]
    return negotiate_locale(tags, LANGUAGES, sep="-", aliases={}) or LANGUAGES[0]


def theme(request: HTTPConnection) -> str:
    chosen = request.cookies.get("theme", "")
    return chosen if chosen in ("light", "dark") else "auto"


class Preferences(BaseModel):
    language: Literal["en", "el"] | None = None
    theme: Literal["light", "dark", "auto"] | None = None


@router.post("/preferences", status_code=204)
def remember(preferences: Preferences, response: Response) -> None:
    """The server sets these cookies because Safari drops a script's after a week."""
    for name, value in preferences.model_dump(exclude_none=True).items():
        response.set_cookie(name, value, max_age=REMEMBERED_SECONDS, httponly=True)
