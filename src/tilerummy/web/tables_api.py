"""The HTTP routes of tables and invitations. `protocol` describes them."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response

from ..tables import seating
from ..tables.decisions import table_id_from
from ..tables.history import export
from ..tables.refusals import Refusal
from ..tables.room import Room
from . import players, protocol
from .limits import client
from .messages import table_summary
from .services import services

router = APIRouter(prefix="/api")


async def _player(request: Request, response: Response) -> str:
    return players.lasting_player(request, response)


async def _player_who_keeps_it(request: Request, response: Response) -> str:
    """A browser, which names its origin, got the cookie with its page. A program gets it now."""
    if "origin" in request.headers and not players.has_cookie(request):
        raise Refusal("no-cookie")
    return players.lasting_player(request, response)


async def _room(request: Request, table_id: str) -> Room:
    return await services(request).rooms.room(table_id)


async def _invited_room(request: Request, code: str) -> Room:
    """A guess is paid for first, so that many at once gain nothing, and refunded unless wrong."""
    guesses = services(request).limits.wrong_codes
    guesses.take(client(request))
    wrong = False
    try:
        return await services(request).rooms.invited_to(code)
    except Refusal as refusal:
        wrong = refusal.code == "no-invitation"
        raise
    finally:
        if not wrong:
            guesses.give_back(client(request))


Player = Annotated[str, Depends(_player)]
SeatTaker = Annotated[str, Depends(_player_who_keeps_it)]
TableRoom = Annotated[Room, Depends(_room)]
InvitedRoom = Annotated[Room, Depends(_invited_room)]


@router.post("/tables")
async def create(request: Request, new: protocol.NewTable, me: Player) -> protocol.TableAddress:
    services(request).limits.new_tables.take(client(request))
    seats = [seating.seat_for(occupant, me) for occupant in new.seats]
    wanted = new.id and table_id_from(players.derived_secret(request, new.model_dump_json()))
    table_id = await services(request).rooms.create(new.settings.saved(), me, seats, wanted)
    return protocol.TableAddress(id=table_id)


@router.get("/tables")
async def my_tables(request: Request, me: Player) -> protocol.MyTables:
    summaries, damaged = await services(request).rooms.tables_of(me)
    return protocol.MyTables(tables=[table_summary(s, me) for s in summaries], damaged=damaged)


@router.delete("/tables/{table_id}")
async def remove(request: Request, table_id: str) -> protocol.TableAddress:
    await services(request).rooms.leave(table_id, players.player(request))
    return protocol.TableAddress(id=table_id)


@router.get("/tables/{table_id}/export")
async def download(request: Request, table_id: str) -> Response:
    history = await services(request).rooms.history(table_id)
    text = await services(request).lanes.logs.run(lambda: export(history).model_dump_json(indent=1))
    disposition = f'attachment; filename="tilerummy-{table_id[:8]}.json"'
    return Response(
        text,
        media_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@router.get("/tables/{table_id}/invite")
async def invite(request: Request, room: TableRoom) -> protocol.Invitation:
    setup = room.log.state.setup
    seating.held(setup, players.player(request))
    return protocol.Invitation(code=setup.code, **dict(_link(request, f"/join/{setup.code}")))


@router.post("/tables/{table_id}/carry")
async def carry(
    request: Request, room: TableRoom, body: protocol.Carry | None = None
) -> protocol.Link:
    me, table_id = players.player(request), room.log.state.id
    asked = body.id if body and body.id else players.new_secret()
    token = players.derived_secret(request, f"carry/{table_id}/{asked}")
    mark = players.hashed(token)
    await room.log.change(lambda state: seating.offer_to_carry(state.setup, me, mark), mark)
    # Browsers do not send what follows the #, so the token reaches no log of ours or a proxy's.
    return _link(request, f"/t/{table_id}#seat={token}")


@router.post("/tables/{table_id}/claim")
async def claim(body: protocol.Claim, room: TableRoom, me: SeatTaker) -> protocol.TableAddress:
    mark = players.hashed(body.token)
    await room.log.change(lambda state: seating.claim(state.setup, me, mark), f"{me}/{mark}")
    return protocol.TableAddress(id=room.log.state.id)


@router.get("/invitations/{code}")
async def invitation(room: InvitedRoom, me: Player) -> protocol.TableSummary:
    return table_summary(room.log.state.summary, me)


@router.post("/invitations/{code}")
async def join(body: protocol.Join, room: InvitedRoom, me: SeatTaker) -> protocol.TableAddress:
    await room.log.change(lambda state: seating.join(state, me, body.name))
    return protocol.TableAddress(id=room.log.state.id)


@router.put("/wifi")
async def wifi(request: Request, body: protocol.Wifi) -> protocol.Wifi:
    await services(request).network.switch_wifi(request, body.on)
    return body


def _link(request: Request, path: str) -> protocol.Link:
    network = services(request).network
    base = network.shared_address(request)
    url = base and base + path
    qr = url and segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)
    return protocol.Link(url=url, qr=qr, wifi=network.wifi(request))
