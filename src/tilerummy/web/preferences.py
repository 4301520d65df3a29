"""The language and the theme that a request asks for, by its cookies and headers."""

from babel import negotiate_locale
from fastapi import Response
from fastapi.requests import HTTPConnection

from ..words import LANGUAGES

# Browsers keep no cookie for longer.
REMEMBERED_SECONDS = 400 * 24 * 60 * 60


def keep_preference(response: Response, name: str, value: str) -> None:
    """The server sets these cookies because Safari drops a script's after a week."""
    response.set_cookie(name, value, max_age=REMEMBERED_SECONDS, httponly=True)


def language(request: HTTPConnection) -> str:
    """The language chosen with the switch, or else the first of the browser's that we speak."""
    accepted = request.headers.get("accept-language", "").split(",")
    wanted = [request.cookies.get("language", ""), *accepted]
    tags = [tag.split(";")[0].strip().lower() for tag in wanted]
    return negotiate_locale(tags, LANGUAGES, sep="-", aliases={}) or LANGUAGES[0]


def theme(request: HTTPConnection) -> str:
    chosen = request.cookies.get("theme", "")
    return chosen if chosen in ("light", "dark") else "auto"
