"""The application: every route, put together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from . import pages, solver_api


def create_app() -> FastAPI:
    # FastAPI's own documentation pages load from another site.
    app = FastAPI(openapi_url=None)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"app": "tilerummy"}

    app.include_router(pages.router)
    app.include_router(solver_api.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), name="static")
    return app
