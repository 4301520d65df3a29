"""What the server does at a table by itself: bots' turns, the timer, and returning players.

Every process that has the table in memory may try. The log takes only the first, so each of these
happens once, and it still happens if a process dies.
"""

import asyncio
import logging
from concurrent.futures import Executor
from contextlib import suppress

from ..bots import make_bot
from ..rules import Action, Round, view
from ..store.database import StoreError
from ..store.record import move_of
from . import seating
from .entries import Change, Note, Wake
from .log import now_ms
from .refusals import Refusal
from .room import Room
from .state import TableState

log = logging.getLogger(__name__)

# The process that made the last change goes first, so that two do not think about one turn.
TAKE_OVER_MS = 1500
RETRY_SECONDS = 1


async def drive(room: Room, thinkers: Executor) -> None:
    """Runs until it is cancelled, or the table is gone."""
    while True:
        room.stirred.clear()
        try:
            wait = await _act(room, thinkers)
        except StoreError:
            wait = RETRY_SECONDS
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "no-table":
                return
            # While somebody watches the table, no other task would take over from this one.
            log.exception("A bot's turn or a timer failed, and will be tried again.")
            wait = RETRY_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await room.stirred.wait()


async def _act(room: Room, thinkers: Executor) -> float | None:
    """Do what is due. Returns the seconds until something is, if nothing else happens."""
    state = room.log.state
    if _on_return(state, room):
        await room.log.change(lambda latest: _on_return(latest, room))
        return 0
    if state.due_ms is None or state.match is None:
        return None
    early_ms = state.due_ms + (0 if room.log.ours else TAKE_OVER_MS) - now_ms()
    if early_ms > 0:
        return early_ms / 1000
    played = state.match.round
    if level := state.bot(played.turn):
        seed = f"{state.id}/{state.played}"
        loop = asyncio.get_running_loop()
        action = await loop.run_in_executor(thinkers, _think, level, seed, played)
        changes: list[Change] = [move_of(played.turn, action)]
    else:
        changes = _time_out(played)

    def unless_overtaken(latest: TableState) -> list[Change]:
        same = (latest.played, latest.turn) == (state.played, state.turn)
        still = latest.bot(played.turn) == level and latest.deadline_ms == state.deadline_ms
        return changes if same and still else []

    await room.log.change(unless_overtaken)
    return 0


def _on_return(state: TableState, room: Room) -> list[Change]:
    changes = seating.welcome_back(state.setup, room.present)
    if state.resting and state.turn is not None and state.setup.members & room.present:
        changes.append(Wake())
    return changes


def _think(level: str, seed: str, played: Round) -> Action:
    try:
        action = make_bot(level, seed).act(view(played, played.turn))
        played.apply(played.turn, action)
    except Exception:
        # People are waiting at this table. They lose less by a dull turn than by a dead game.
        log.exception("The %s bot failed, so its turn plays nothing.", level)
        return played.timeout_action()
    return action


def _time_out(played: Round) -> list[Change]:
    seat = played.turn
    changes: list[Change] = [Note(type="timed_out", seat=seat)]
    while played.turn == seat and not played.over:
        action = played.timeout_action()
        changes.append(move_of(seat, action))
        played = played.apply(seat, action)
    return changes
