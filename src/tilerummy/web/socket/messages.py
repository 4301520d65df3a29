"""The messages about a table. Whatever they say of tiles is built up from a seat's view."""

from collections.abc import Iterable
from functools import lru_cache

from ...queries import worded_problem
from ...rules import Match, Problem, Rules, view
from ...rules.tiles import names
from ...tables.commands import Settings
from ...tables.room import Snapshot
from ...words import Words
from ..protocol.socket import ProblemInfo, RoundInfo, SeatInfo, State, You
from ..protocol.tables import seat_fields


def state_message(snapshot: Snapshot, player: str, seat: int | None) -> State:
    """For a socket that looks at `seat`, which must be the player's."""
    table, deadline_ms = snapshot.state, snapshot.state.deadline_ms
    settings, seats, spectators, round_info = _for_everybody(snapshot)
    seen = view(table.match.round, seat) if table.match else None
    you = You(
        seats=table.setup.held_by(player),
        seat=seat,
        host=player == table.setup.host,
        rack=names(seen.rack) if seen else [],
        drawn=str(seen.drawn) if seen and seen.drawn else None,
    )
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
        sheet=table.sheet,
        time_left_ms=deadline_ms and max(deadline_ms - snapshot.at_ms, 0),
        rematch=table.rematch,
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
    table, setup = snapshot.state, snapshot.state.setup
    seats = [
        SeatInfo(
            **seat_fields(seat),
            host=seat.player == setup.host,
            present=seat.kind == "bot" or seat.player in snapshot.present,
            awaited=number in table.awaited,
            minded=seat.minded,
            resigned=table.resigned(number),
        )
        for number, seat in enumerate(setup.seats)
    ]
    spectators = len(snapshot.present.difference(setup.members, (s.player for s in setup.seats)))
    round_info = _round_info(table.match) if table.match else None
    return Settings.of(setup.settings), seats, spectators, round_info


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
        racks=[names(rack) for rack in match.round.racks] if match.round.over else None,
    )
