"""The club's page, and its list of tables. `protocol.open_tables` describes the routes."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse

from ...club import joining
from ...club.live_list import Follower
from ...club.table_list import MOST, Row, SeatRating, View
from ...store.entries import Seat
from ...tables.commands import Settings
from ..guard.limits import Quota, Rate, client
from ..players import Me, SeatTaker, device_id
from ..protocol import open_tables as protocol
from ..protocol.tables import Join, TableAddress, seat_fields
from ..services import services
from ..socket.route import accepted
from .invitations import TableRoom, take_seat
from .pages import render

LOOKS = Rate("too-fast", per_second=2, burst=120)
"""Requests for the list, and new sockets for it."""
SEATS = Rate("too-fast", per_second=1 / 5, burst=30)
# These are counted apart from the tables' sockets, so that onlookers cannot crowd players out.
FOLLOWERS = Quota("too-many-sockets", 2000)
FOLLOWERS_OF_A_CLIENT = Quota("too-many-sockets", 100)

router = APIRouter()


@router.get("/club")
def club_page(request: Request) -> HTMLResponse:
    return render(request, "club.html")


@router.get("/api/club/tables")
async def tables(request: Request, me: Me) -> protocol.ClubTables:
    LOOKS.take(client(request))
    return _news(View(), (await services(request).club_list.current()).seen_by(me))


@router.post("/api/club/tables/{table_id}/join")
async def join(request: Request, body: Join, room: TableRoom, me: SeatTaker) -> TableAddress:
    SEATS.take(client(request))
    return await take_seat(request, room, me, body.name, joining.join_from_list)


@router.websocket("/api/club/socket")
async def list_socket(socket: WebSocket) -> None:
    async with accepted(socket):
        LOOKS.take(client(socket))
        with FOLLOWERS.taken(), FOLLOWERS_OF_A_CLIENT.taken(client(socket)):
            await _follow(socket)


async def _follow(socket: WebSocket) -> None:
    """Until the browser closes the socket or says anything, or the device is another player's."""
    club_list = services(socket).club_list
    async with services(socket).directory.session(device_id(socket)) as session:
        await club_list.current()
        with club_list.following(session.player) as follower:
            sending = asyncio.create_task(_send_views(socket, follower))
            hearing = asyncio.create_task(socket.receive())
            ends: list[asyncio.Future[Any]] = [sending, hearing, session.ended]
            try:
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            finally:
                sending.cancel()
                hearing.cancel()
    with suppress(WebSocketDisconnect, RuntimeError):  # The browser may have closed it first.
        await socket.close()


async def _send_views(socket: WebSocket, follower: Follower) -> None:
    sent = View()
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            view = await follower.next_view()
            await socket.send_text(_news_text(sent, view))
            sent = view


@lru_cache(maxsize=64)  # Nearly all followers go from the same view to the same view.
def _news_text(before: View, view: View) -> str:
    return _news(before, view).model_dump_json()


def _news(before: View, view: View) -> protocol.ClubTables:
    return protocol.ClubTables(
        open=[row.id for row in view.rows if not row.round],
        games=[row.id for row in view.rows if row.round],
        mine=sorted(view.mine),
        rows=[_shown(row) for row in view.rows if row not in before.rows],
    )


@lru_cache(maxsize=2 * sum(MOST.values()))
def _shown(row: Row) -> protocol.ClubTable:
    return protocol.ClubTable(
        id=row.id,
        settings=Settings.of(row.setup.settings),
        rules=row.setup.rules,
        seats=list(map(_seat, row.setup.seats, row.ratings)),
        round=row.round,
    )


def _seat(seat: Seat, known: SeatRating | None) -> protocol.ClubSeat:
    rating, settled = known or (None, True)
    return protocol.ClubSeat(**seat_fields(seat), rating=rating, provisional=not settled)
