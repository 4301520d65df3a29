"""What a proxy, a container or a monitor asks. The metrics are in `web/metrics.py`."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from ..services import services

router = APIRouter(include_in_schema=False)


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> dict[str, str]:
    """That the process answers, whatever its database does."""
    return {"app": "tilerummy"}


@router.api_route("/readyz", methods=["GET", "HEAD"])
async def ready(request: Request) -> JSONResponse:
    """Anybody may ask, so it gives no detail. The log has the database's own words."""
    status = await services(request).readiness.status()
    code = 200 if status == "ready" else 503
    return JSONResponse({"status": status}, code, {"Cache-Control": "no-store"})
