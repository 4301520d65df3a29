"""The messages about a table. Whatever they say of tiles is built up from a seat's view.

A `State` goes to every socket after every move, so it is not made as a model. It is joined from
three parts, each turned into JSON only as often as it changes: what follows from the setup, what
everybody sees now, and what is one socket's own. A test holds the result to the model.
"""

from collections.abc import Iterable
from functools import lru_cache

from pydantic_core import to_json

from ...queries import worded_problem
from ...rules import Match, Problem, Rules, view
from ...rules.tiles import names
from ...store.entries import Setup
from ...tables import chat, minding, walkouts
from ...tables.catch_up import Trail
from ...tables.commands import Settings
from ...tables.room import Snapshot
from ...tables.state import TableState
from ...words import Words
from ..protocol.socket import ProblemInfo, WalkOutInfo
from ..protocol.tables import seat_fields

Fields = dict[str, object]


class States:
    """Writes the `State` messages of one socket."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._setup: Setup | None = None
        self._held: tuple[int, ...] = ()
        self._opening = b""

    def held(self, setup: Setup) -> tuple[int, ...]:
        """The player's seats."""
        if setup is not self._setup:
            self._opening = _members(_of_setup(setup, self._player))
            self._setup, self._held = setup, tuple(setup.held_by(self._player))
        return self._held

    def message(self, snapshot: Snapshot, seat: int | None, trail: Trail | None) -> bytes:
        """For a look at `seat`, which must be the player's. A `trail` catches them up."""
        own = _own(snapshot.state, self._player, self.held(snapshot.state.setup), seat, trail)
        return b"{%b,%b,%b}" % (self._opening, _for_everybody(snapshot), _members(own))


def problem_infos(problems: Iterable[Problem], rules: Rules, words: Words) -> list[ProblemInfo]:
    return [ProblemInfo.model_validate(worded_problem(p, rules, words)) for p in problems]


def _members(fields: Fields) -> bytes:
    """A JSON object without its braces."""
    return to_json(fields)[1:-1]


def _of_setup(setup: Setup, player: str) -> Fields:
    return {
        "type": "state",
        "settings": Settings.of(setup.settings),
        "rules": setup.rules,
        "hints": setup.hints,
        "talk": chat.talk_for(setup, player),
        "reserved": setup.reserved_by(player),
    }


@lru_cache(maxsize=1)  # One snapshot goes to all of a table's sockets in a row.
def _for_everybody(snapshot: Snapshot) -> bytes:
    table, setup = snapshot.state, snapshot.state.setup
    unseated = snapshot.attendance.present.difference([seat.player for seat in setup.seats])
    fields: Fields = {
        "id": table.id,
        "revision": table.revision,
        "status": table.status,
        "seats": [_seat_info(snapshot, number) for number in range(len(setup.seats))],
        "spectators": len(unseated.difference(setup.members)) if unseated else 0,
        "round": _round_info(table.match) if table.match else None,
        "sheet": table.sheet,
        "time_left_ms": _ms_until(table.deadline_ms, snapshot),
        "rematch": table.rematch,
        "wanting_rematch": sorted(table.wanting_rematch),
        "walk_out": _walk_out_info(snapshot),
        "called_off": table.called_off,
        "first": snapshot.first,
        "events": snapshot.events,
    }
    return _members(fields)


def _own(
    table: TableState, player: str, held: tuple[int, ...], seat: int | None, trail: Trail | None
) -> Fields:
    """Nothing else in a state may name a tile of a rack, until the round is over."""
    setup, seen = table.setup, view(table.match.round, seat) if table.match else None
    catch_up = last_round = None
    if trail and trail.last_round and any(number in table.awaited for number in held):
        last_round = _round_info(trail.last_round)
    if trail and seat is not None and not table.resigned(seat):
        catch_up = trail.since_last_move(seat)
    return {
        "you": {
            "seats": held,
            "seat": seat,
            "host": player == setup.host and not setup.settings.paired,
            "rack": names(seen.rack) if seen else [],
            "drawn": str(seen.drawn) if seen and seen.drawn else None,
        },
        "last_round": last_round,
        "catch_up": catch_up,
        "freed": not held and player in table.rack_owners and table.turn is not None,
        "shared": player in table.shared_devices,
    }


def _seat_info(snapshot: Snapshot, number: int) -> Fields:
    table, setup, attendance = snapshot.state, snapshot.state.setup, snapshot.attendance
    seat = setup.seats[number]
    is_bot, player = seat.kind == "bot", seat.player
    return seat_fields(seat) | {
        "host": player == setup.host and not setup.settings.paired,
        "present": is_bot or player in attendance.present,
        "looking": is_bot or player in attendance.looking,
        "minded": seat.minded,
        "idle": seat.idle,
        "mind_in_ms": _ms_until(minding.allowed_from_ms(table, number, attendance), snapshot),
        "resigned": table.resigned(number),
        "awaited": number in table.awaited,
    }


def _walk_out_info(snapshot: Snapshot) -> WalkOutInfo | None:
    if found := walkouts.next_walk_out(snapshot.state, snapshot.attendance):
        in_ms = max(found.at_ms - snapshot.at_ms, 0)
        return WalkOutInfo(seat=found.seat, reason=found.reason, in_ms=in_ms)
    return None


def _ms_until(time_ms: int | None, snapshot: Snapshot) -> int | None:
    return None if time_ms is None else max(time_ms - snapshot.at_ms, 0)


def _round_info(match: Match) -> Fields:
    seen = view(match.round, None)
    return {
        "number": match.round_number,
        "table": [*map(names, seen.table)],
        "discards": names(seen.discards),
        "stack_sizes": seen.stack_sizes,
        "rack_sizes": seen.rack_sizes,
        "opened": seen.opened,
        "turn": seen.turn,
        "phase": seen.phase,
        "has_drawn": match.round.drawn is not None,
        "takeable": str(seen.takeable) if seen.takeable else None,
        "taken": str(seen.taken) if seen.taken else None,
        "known": [*map(names, seen.known)],
        "takes": seen.takes,
        "passes": seen.passes,
        "racks": [*map(names, match.round.racks)] if match.round.over else None,
    }
