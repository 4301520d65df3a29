"""A finished table's rematch: who must ask for it, who is seated there, and its id."""

from collections.abc import Collection

from ..store.entries import Change, Note, Seat, Setup
from .ids import id_from
from .refusals import Refusal
from .seating import OPEN, held, with_newcomer_seated
from .state import TableState


def ask(state: TableState, player: str) -> list[Change]:
    """Among strangers, where each must ask. An outside bot is challenged anew."""
    if state.called_off or any(seat.left or seat.outside for seat in state.setup.seats):
        raise Refusal("no-rematch")
    asking = set(held(state.setup, player)) - state.wanting_rematch
    return [Note(type="wants_rematch", seat=seat) for seat in sorted(asking)]


def is_agreed(state: TableState, present: Collection[str]) -> bool:
    """One who asked and then went away may be at another game by now, so that does not count."""
    people = [(n, seat) for n, seat in enumerate(state.setup.seats) if seat.player]
    return all(
        number in state.wanting_rematch and (state.in_days or seat.player in present)
        for number, seat in people
    )


def seats(setup: Setup, apart: Collection[str] = ()) -> list[Seat]:
    """Those whom a block keeps `apart` from the asker are not seated, as if they had left."""
    afresh = {"minded": False, "idle": False, "carry": None, "inherited": False}
    return [
        OPEN if seat.left or seat.player in apart else seat.model_copy(update=afresh)
        for seat in map(with_newcomer_seated, setup.seats)
    ]


def next_id(state: TableState) -> str:
    """One that replaces a removed rematch has an id of its own, as that one's result is kept."""
    return id_from(f"{state.id}/{state.rematch}" if state.rematch else state.id)
