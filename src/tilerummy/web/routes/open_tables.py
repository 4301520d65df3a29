"""The club's page, and its live list of open tables and games to watch."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from .pages import render

router = APIRouter()


@router.get("/club")
def club_page(request: Request) -> HTMLResponse:
    return render(request, "club.html")
