"""What the server does at a table by itself: bots' turns, the timer, deals, and returning players.

Every process that has the table in memory may try. The log takes only the first, so each of these
happens once, and it still happens if a process dies.
"""

import asyncio
import logging
from contextlib import suppress

from ..bots import make_bot
from ..lanes import Lane
from ..rules import Action, Round, view
from ..store.changes import Move
from ..store.database import StoreError
from ..store.entries import Change, Note
from . import minding, seating, walkouts
from .log import now_ms
from .refusals import Refusal
from .room import Room
from .state import TableState

logger = logging.getLogger(__name__)

# The process that made the last change goes first, so that two do not think about one turn.
TAKE_OVER_MS = 1500
RETRY_SECONDS = 1
_FAILED = "A bot's turn or a timer failed at table %s, and will be tried again."


async def drive(room: Room, bots: Lane) -> None:
    """Runs until it is cancelled, as it is when the table leaves memory."""
    reported = 0
    while True:
        room.changed.clear()
        try:
            wait = await _act(room, bots)
        except (StoreError, Refusal):
            wait = RETRY_SECONDS
        except Exception:
            # While somebody watches the table, no other task would take over from this one.
            if reported != room.log.state.revision:
                reported = room.log.state.revision
                logger.exception(_FAILED, room.log.state.id)
            wait = RETRY_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await room.changed.wait()


async def _act(room: Room, bots: Lane) -> float | None:
    """Do what is due. Returns the seconds until something is, if nothing else happens."""
    state = room.log.state

    def on_return(latest: TableState) -> list[Change]:
        return minding.on_return(latest, room.presence.attendance)

    if on_return(state):
        await room.log.change(on_return, limited=False)
        return 0
    if state.due_ms is None or state.match is None:
        return None
    due_ms, walk_out = state.due_ms, None
    if state.setup.settings.strict:
        if walkouts.after_interruption(state, room.interrupted_ms):
            await room.log.change(lambda now: walkouts.after_interruption(now, room.interrupted_ms))
            return 0
        walk_out = _next_walk_out(room, state)
        if walk_out and walk_out.at_ms > due_ms:  # A turn is to be played before that.
            walk_out = None
    early_ms = (walk_out.at_ms if walk_out else due_ms) - now_ms()
    early_ms += 0 if room.log.ours else TAKE_OVER_MS
    if early_ms > 0:
        return early_ms / 1000
    if walk_out:
        await _forfeit(room, walk_out)
        return 0
    current = state.match.round
    if current.over:
        await room.log.change(_deal_if_due)
        return 0
    if level := state.bot(current.turn):
        seed = f"{state.id}/{state.played}"
        action = await bots.run(_think, state.id, level, seed, current)
        changes: list[Change] = [Move.of(current.turn, action)]
    else:
        changes = _time_out(current)

    def unless_overtaken(latest: TableState) -> list[Change]:
        same = (latest.played, latest.turn) == (state.played, state.turn)
        still = latest.bot(current.turn) == level and latest.deadline_ms == state.deadline_ms
        if not (same and still):
            return []
        if level:
            return changes
        return [*changes, *minding.after_time_out(latest, current.turn, room.presence.attendance)]

    await room.log.change(unless_overtaken)
    return 0


def _next_walk_out(room: Room, state: TableState) -> walkouts.WalkOut | None:
    """A process with no socket at the table cannot check who is away, and leaves that to others."""
    attendance = room.presence.attendance if room.watchers else minding.Attendance()
    return walkouts.next_walk_out(state, attendance)


async def _forfeit(room: Room, walk_out: walkouts.WalkOut) -> None:
    player = room.log.state.setup.seats[walk_out.seat].player
    if player and walk_out.reason == "away":
        await room.presence.settle(player)

    def unless_back(latest: TableState) -> list[Change]:
        still = _next_walk_out(room, latest) == walk_out
        return walkouts.forfeit(latest, walk_out.seat) if still else []

    await room.log.change(unless_back)


def _deal_if_due(state: TableState) -> list[Change]:
    due = state.turn is None and state.due_ms is not None
    return seating.next_deal(state, None) if due else []


def _think(table_id: str, level: str, seed: str, current: Round) -> Action:
    try:
        action = make_bot(level, seed).act(view(current, current.turn))
        current.apply(current.turn, action)
    except Exception:
        # People are waiting at this table. They lose less by a dull turn than by a dead game.
        logger.exception(
            "The %s bot failed at table %s, so its turn plays nothing.", level, table_id
        )
        return current.timeout_action()
    return action


def _time_out(current: Round) -> list[Change]:
    seat = current.turn
    changes: list[Change] = [Note(type="timed_out", seat=seat)]
    while current.turn == seat and not current.over:
        action = current.timeout_action()
        changes.append(Move.of(seat, action))
        current = current.apply(seat, action)
    return changes
