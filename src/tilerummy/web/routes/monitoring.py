"""What a proxy and a monitor ask: readiness and metrics."""

from fastapi import APIRouter

router = APIRouter()
