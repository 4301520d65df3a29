"""Any error that a request can cause, as a code and a message in the asker's language."""

from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from ...rules import InputError
from ...rules.errors import N_, excerpt
from ...store.database import StoreError
from ...tables.commands import MAX_NAME
from ...tables.refusals import Refusal
from ...words import Words, error_message, words
from ..metrics import REFUSALS
from ..preferences import language
from ..protocol.tables import HttpRefusal

EXPECTED = (InputError, StoreError, RequestValidationError)

_MESSAGES = {
    "no-route": N_("There is nothing at this address."),
    "wrong-method": N_("This address does not take a {method} request."),
    "no-cookie": N_("A seat needs a cookie. Allow cookies for this site, and reload the page."),
    "server-fault": N_("Something went wrong on the server. Your game is safe."),
    "malformed": N_("The server cannot read this message: {detail}"),
    "bad-name": N_("A name may have up to {most} characters, on one line."),
    "too-large": N_("This message is over the limit of {most} bytes."),
    "too-slow": N_("The request took too long to arrive. Try again."),
    "too-deep": N_("This message is nested more than {most} levels deep."),
    "too-fast": N_("Too many requests. Wait a moment and try again."),
    "too-many-guesses": N_("Too many wrong codes. Wait a minute and try again."),
    "too-many-tables": N_("Too many new tables. Wait a minute and try again."),
    "wrong-host": N_("This server does not answer to that name. Its host can set --public-url."),
    "wrong-origin": N_("A page of another site may not use this server."),
    "this-computer-only": N_("This can be switched only on the computer that runs the game."),
    "no-network": N_("This computer is not on a home network. Connect to Wi-Fi and try again."),
    "port-taken": N_("Another program is using port {port} on this network."),
}
# Any other code is a 400.
_STATUSES = {
    403: ("no-seat", "no-cookie", "wrong-origin", "this-computer-only"),
    404: ("no-table", "no-invitation", "link-used", "no-route"),
    405: ("wrong-method",),
    408: ("too-slow",),
    409: (
        "table-full",
        "started",
        "not-finished",
        "too-many-changes",
        "no-network",
        "port-taken",
        "damaged",
    ),
    413: ("too-large",),
    429: ("too-fast", "too-many-guesses", "too-many-tables", "too-many-sockets"),
    500: ("server-fault",),
    503: ("not-saved",),
}
_STATUS = {code: status for status, codes in _STATUSES.items() for code in codes}


class WebRefusal(Refusal):
    """A refusal that is about the request itself, whatever it asks of a table."""

    messages = {**Refusal.messages, **_MESSAGES}  # noqa: RUF012 - never changed


def require_code(code: str) -> str:
    """So that a limit with an unknown code fails as it is declared, and not once it is reached."""
    if code not in WebRefusal.messages or code not in _STATUS:
        raise ValueError(f"The code {code!r} needs a sentence and a status in {__name__}.")
    return code


def worded(error: Exception, catalogue: Words) -> tuple[str, str]:
    """The code and the message. An error that is not `EXPECTED` is the server's own fault.

    Call it once for each refusal that is sent, because it also counts them for the metrics.
    """
    if isinstance(error, ValidationError | RequestValidationError):
        error = _unreadable(error)
    elif isinstance(error, StoreError):
        error = Refusal("not-saved")
    elif not isinstance(error, InputError):
        error = WebRefusal("server-fault")
    code = error.code if isinstance(error, Refusal) else "bad-input"
    REFUSALS.labels(code).inc()
    return code, error_message(error, catalogue)


async def refuse(connection: HTTPConnection, error: Exception) -> JSONResponse:
    headers = None
    if isinstance(error, HTTPException):  # From the router, or from reading a body.
        headers = error.headers
        if error.status_code == 405:
            error = WebRefusal("wrong-method", method=excerpt(connection.scope["method"]))
        else:
            error = WebRefusal("malformed", detail=error.detail)
    code, message = worded(error, words(language(connection)))
    body = HttpRefusal(code=code, error=message).model_dump()
    own = error.statuses if isinstance(error, Refusal) else {}
    status = next((status for status in own if code in own[status]), _STATUS.get(code, 400))
    return JSONResponse(body, status, headers)


def _unreadable(error: ValidationError | RequestValidationError) -> Refusal:
    first = error.errors()[0]
    if first["loc"][-1:] == ("name",) and first["type"].startswith("string_"):
        return WebRefusal("bad-name", most=MAX_NAME)
    place = excerpt(".".join(map(str, first["loc"])))
    return WebRefusal("malformed", detail=f"{place} {excerpt(first['msg'])}".strip())
