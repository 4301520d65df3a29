"""Any error that a request can cause, as a code and a message in the asker's language."""

from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from ..rules import InputError
from ..rules.errors import excerpt
from ..store.database import StoreError
from ..tables.commands import MAX_NAME
from ..tables.refusals import Refusal
from ..words import Words, error_message, words
from .preferences import language
from .protocol import HttpRefusal

EXPECTED = (InputError, StoreError, RequestValidationError)

_STATUSES = {
    403: ("no-seat", "no-cookie", "wrong-origin", "this-computer-only"),
    404: ("no-table", "no-invitation", "link-used", "no-route"),
    405: ("wrong-method",),
    408: ("too-slow",),
    409: ("table-full", "not-finished", "too-many-changes", "no-network", "port-taken", "damaged"),
    413: ("too-large",),
    429: ("too-fast", "too-many-guesses", "too-many-tables", "too-many-sockets"),
    500: ("server-fault",),
    503: ("not-saved",),
}
_STATUS = {code: status for status, codes in _STATUSES.items() for code in codes}


def worded(error: Exception, catalogue: Words) -> tuple[str, str]:
    """The code and the message. An error that is not `EXPECTED` is the server's own fault."""
    if isinstance(error, ValidationError | RequestValidationError):
        error = _unreadable(error)
    elif isinstance(error, StoreError):
        error = Refusal("not-saved")
    elif not isinstance(error, InputError):
        error = Refusal("server-fault")
    code = error.code if isinstance(error, Refusal) else "bad-input"
    return code, error_message(error, catalogue)


async def refuse(connection: HTTPConnection, error: Exception) -> JSONResponse:
    headers = None
    if isinstance(error, HTTPException):  # From the router, or from reading a body.
        headers = error.headers
        if error.status_code == 405:
            error = Refusal("wrong-method", method=excerpt(connection.scope["method"]))
        else:
            error = Refusal("malformed", detail=error.detail)
    code, message = worded(error, words(language(connection)))
    body = HttpRefusal(code=code, error=message).model_dump()
    return JSONResponse(body, _STATUS.get(code, 400), headers)


def _unreadable(error: ValidationError | RequestValidationError) -> Refusal:
    first = error.errors()[0]
    if first["loc"][-1:] == ("name",) and first["type"].startswith("string_"):
        return Refusal("bad-name", most=MAX_NAME)
    place = excerpt(".".join(map(str, first["loc"])))
    return Refusal("malformed", detail=f"{place} {excerpt(first['msg'])}".strip())
