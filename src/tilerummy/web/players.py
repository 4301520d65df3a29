"""Who is asking. A player is a secret in a cookie; the server keeps only its hash."""

import base64
import hashlib
import hmac
import secrets

from fastapi import Response
from fastapi.requests import HTTPConnection

from .preferences import REMEMBERED_SECONDS

COOKIE = "tilerummy"
_SECRET_LENGTH = 32


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_LENGTH * 3 // 4)


def hashed(secret: str) -> str:
    """A fast hash is enough: these secrets are 192 random bits, not passwords."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def player(connection: HTTPConnection) -> str:
    """With no cookie, a stranger who holds no seat anywhere."""
    return hashed(_secret(connection))


def lasting_player(connection: HTTPConnection, response: Response) -> str:
    """The player, with their cookie set or renewed.

    Every page does this, so that a browser has its cookie before it asks for a seat. If the seat
    and the cookie came in one answer, losing that answer would lose the seat.
    """
    secret = _secret(connection)
    response.set_cookie(
        COOKIE,
        secret,
        max_age=REMEMBERED_SECONDS,
        httponly=True,
        # Strict would drop it when an invitation is opened from a chat app.
        samesite="lax",
        secure=connection.url.scheme == "https",
    )
    return hashed(secret)


def has_cookie(connection: HTTPConnection) -> bool:
    return len(connection.cookies.get(COOKIE, "")) == _SECRET_LENGTH


def derived_secret(connection: HTTPConnection, purpose: str) -> str:
    """The same each time for one player and purpose, and unguessable without their cookie."""
    digest = hmac.digest(_secret(connection).encode(), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode()[:_SECRET_LENGTH]


def _secret(connection: HTTPConnection) -> str:
    return connection.cookies[COOKIE] if has_cookie(connection) else new_secret()
