"""The HTTP routes of tables and invitations. `protocol` describes them."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response

from ..tables import seating
from ..tables.history import export
from ..tables.room import Room
from . import players, protocol
from .limits import client
from .messages import table_summary
from .services import services

router = APIRouter(prefix="/api")


async def _player(request: Request, response: Response) -> str:
    return players.lasting_player(request, response)


async def _room(request: Request, table_id: str) -> Room:
    return await services(request).hall.room(table_id)


async def _invited_room(request: Request, code: str) -> Room:
    """A guess is paid for first and refunded if right, so that many at once gain nothing."""
    guesses = services(request).limits.wrong_codes
    guesses.take(client(request))
    room = await services(request).hall.invited_to(code)
    guesses.give_back(client(request))
    return room


Player = Annotated[str, Depends(_player)]
TableRoom = Annotated[Room, Depends(_room)]
InvitedRoom = Annotated[Room, Depends(_invited_room)]


@router.post("/tables")
async def create(request: Request, new: protocol.NewTable, me: Player) -> protocol.TableAddress:
    services(request).limits.new_tables.take(client(request))
    seats = [seating.seat_for(occupant, me) for occupant in new.seats]
    return protocol.TableAddress(id=await services(request).hall.create(new.settings, me, seats))


@router.get("/tables")
async def my_tables(request: Request, response: Response) -> protocol.MyTables:
    # Only a cookie that came is renewed. A new one could overwrite that of a game just made.
    known = players.COOKIE in request.cookies
    me = players.lasting_player(request, response) if known else players.player(request)
    summaries = await services(request).hall.tables_of(me)
    return protocol.MyTables(tables=[table_summary(summary, me) for summary in summaries])


@router.delete("/tables/{table_id}")
async def remove(request: Request, room: TableRoom) -> protocol.TableAddress:
    await room.log.change(lambda state: seating.leave(state, players.player(request)))
    return protocol.TableAddress(id=room.log.state.id)


@router.get("/tables/{table_id}/export")
async def download(request: Request, table_id: str) -> Response:
    record = export(await services(request).hall.history(table_id))
    disposition = f'attachment; filename="tilerummy-{table_id[:8]}.json"'
    return Response(
        record.model_dump_json(indent=1),
        media_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@router.get("/tables/{table_id}/invite")
async def invite(request: Request, room: TableRoom) -> protocol.Invitation:
    setup = room.log.state.setup
    seating.held(setup, players.player(request))
    return protocol.Invitation(code=setup.code, **dict(_link(request, f"/join/{setup.code}")))


@router.post("/tables/{table_id}/carry")
async def carry(request: Request, room: TableRoom) -> protocol.Link:
    me, token = players.player(request), players.new_secret()
    mark = players.hashed(token)
    await room.log.change(lambda state: seating.offer_to_carry(state.setup, me, mark), mark)
    # Browsers do not send what follows the #, so the token reaches no log of ours or a proxy's.
    return _link(request, f"/t/{room.log.state.id}#seat={token}")


@router.post("/tables/{table_id}/claim")
async def claim(body: protocol.Claim, room: TableRoom, me: Player) -> protocol.TableAddress:
    await room.log.change(lambda state: seating.claim(state.setup, me, players.hashed(body.token)))
    return protocol.TableAddress(id=room.log.state.id)


@router.get("/invitations/{code}")
async def invitation(request: Request, room: InvitedRoom) -> protocol.TableSummary:
    return table_summary(room.log.state.summary, players.player(request))


@router.post("/invitations/{code}")
async def join(body: protocol.Join, room: InvitedRoom, me: Player) -> protocol.TableAddress:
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
