"""The messages about a table. Whatever they say of tiles is built up from a seat's view."""

from collections.abc import Iterable
from functools import lru_cache

from ...queries import worded_problem
from ...rules import Match, Problem, Rules, view
from ...rules.tiles import names
from ...store.entries import SavedSettings
from ...tables import chat, minding, walkouts
from ...tables.catch_up import Trail
from ...tables.commands import Settings
from ...tables.room import Snapshot
from ...words import Words
from ..protocol.socket import ProblemInfo, RoundInfo, SeatInfo, State, WalkOutInfo, You
from ..protocol.tables import seat_fields

# Seats and settings seldom change, and converting them again would be a sixth of a move's messages.
_REMEMBERED = 4096
_seat_fields = lru_cache(maxsize=_REMEMBERED)(seat_fields)


def state_message(snapshot: Snapshot, player: str, seat: int | None, trail: Trail | None) -> State:
    """For a socket that looks at `seat`, which must be the player's. A `trail` catches it up."""
    table = snapshot.state
    settings, seats, spectators, round_info = _for_everybody(snapshot)
    seen = view(table.match.round, seat) if table.match else None
    you = You(
        seats=table.setup.held_by(player),
        seat=seat,
        host=player == table.setup.host and not table.setup.settings.paired,
        rack=names(seen.rack) if seen else [],
        drawn=str(seen.drawn) if seen and seen.drawn else None,
    )
    catch_up = last_round = None
    if trail and trail.last_round and any(number in table.awaited for number in you.seats):
        last_round = _round_info(trail.last_round)
    if trail and seat is not None and not table.resigned(seat):
        catch_up = trail.since_last_move(seat)
    return State(
        id=table.id,
        revision=table.revision,
        status=table.status,
        settings=settings,
        rules=table.setup.rules,
        hints=table.setup.hints,
        seats=seats,
        spectators=spectators,
        round=round_info,
        last_round=last_round,
        catch_up=catch_up,
        talk=chat.talk_for(table.setup, player),
        sheet=table.sheet,
        time_left_ms=_ms_until(table.deadline_ms, snapshot),
        rematch=table.rematch,
        wanting_rematch=sorted(table.wanting_rematch),
        walk_out=_walk_out_info(snapshot),
        called_off=table.called_off,
        you=you,
        reserved=table.setup.reserved_by(player),
        freed=player in table.rack_owners and not you.seats and table.turn is not None,
        shared=player in table.shared_devices,
        first=snapshot.first,
        events=list(snapshot.events),
    )


def problem_infos(problems: Iterable[Problem], rules: Rules, words: Words) -> list[ProblemInfo]:
    return [ProblemInfo.model_validate(worded_problem(p, rules, words)) for p in problems]


@lru_cache(maxsize=1)  # One snapshot goes to all of a table's sockets in a row.
def _for_everybody(snapshot: Snapshot) -> tuple[Settings, list[SeatInfo], int, RoundInfo | None]:
    table, setup, attendance = snapshot.state, snapshot.state.setup, snapshot.attendance
    seats = [
        SeatInfo(
            **_seat_fields(seat),
            host=seat.player == setup.host and not setup.settings.paired,
            present=seat.kind == "bot" or seat.player in attendance.present,
            looking=seat.kind == "bot" or seat.player in attendance.looking,
            awaited=number in table.awaited,
            minded=seat.minded,
            idle=seat.idle,
            mind_in_ms=_ms_until(minding.allowed_from_ms(table, number, attendance), snapshot),
            resigned=table.resigned(number),
        )
        for number, seat in enumerate(setup.seats)
    ]
    spectators = len(attendance.present.difference(setup.members, (s.player for s in setup.seats)))
    round_info = _round_info(table.match) if table.match else None
    return _settings(setup.settings), seats, spectators, round_info


def _walk_out_info(snapshot: Snapshot) -> WalkOutInfo | None:
    if found := walkouts.next_walk_out(snapshot.state, snapshot.attendance):
        in_ms = max(found.at_ms - snapshot.at_ms, 0)
        return WalkOutInfo(seat=found.seat, reason=found.reason, in_ms=in_ms)
    return None


def _settings(saved: SavedSettings) -> Settings:
    return _settings_from(saved.model_dump_json())


@lru_cache(maxsize=_REMEMBERED)
def _settings_from(saved: str) -> Settings:
    return Settings.of(SavedSettings.model_validate_json(saved))


def _ms_until(time_ms: int | None, snapshot: Snapshot) -> int | None:
    return None if time_ms is None else max(time_ms - snapshot.at_ms, 0)


def _round_info(match: Match) -> RoundInfo:
    seen = view(match.round, None)
    return RoundInfo(
        number=match.round_number,
        table=[names(meld) for meld in seen.table],
        discards=names(seen.discards),
        stack_sizes=list(seen.stack_sizes),
        rack_sizes=list(seen.rack_sizes),
        opened=list(seen.opened),
        turn=seen.turn,
        phase=seen.phase,
        has_drawn=match.round.drawn is not None,
        takeable=str(seen.takeable) if seen.takeable else None,
        taken=str(seen.taken) if seen.taken else None,
        known=[names(tiles) for tiles in seen.known],
        takes=seen.takes,
        racks=[names(rack) for rack in match.round.racks] if match.round.over else None,
    )
