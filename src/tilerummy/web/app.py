"""The application: every route, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ..lanes import Lanes
from ..store.store import Store
from ..tables.refusals import Refusal
from ..tables.rooms import Rooms
from . import (
    coach_api,
    pages,
    position_api,
    preferences,
    refusals,
    scorepad_api,
    solver_api,
    table_socket,
    tables_api,
)
from .guard import Guard
from .limits import Limits
from .network import Network
from .services import Services

# Windows' registry may call scripts text/plain, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(store: Store, network: Network) -> FastAPI:
    lanes = Lanes()
    services = Services(Rooms(store, lanes), lanes, Limits(), network)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with services.rooms.running():
            yield
            await network.close()
        lanes.close()

    # FastAPI's own documentation pages load from another site.
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.services = services
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, limits=services.limits, public_url=network.public_url)
    for error in (*refusals.EXPECTED, HTTPException):
        app.add_exception_handler(error, refusals.refuse)
    app.add_exception_handler(404, _not_found)

    app.add_api_route("/healthz", _health, methods=["GET", "HEAD"])
    for routes in (
        table_socket,
        tables_api,
        solver_api,
        coach_api,
        position_api,
        scorepad_api,
        preferences,
        pages,
    ):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), name="static")
    return app


async def _health() -> dict[str, str]:
    return {"app": "tilerummy"}


async def _not_found(request: Request, _: Exception) -> Response:
    if request.url.path.startswith(("/api/", "/static/")):
        return await refusals.refuse(request, Refusal("no-route"))
    return pages.not_found(request)
