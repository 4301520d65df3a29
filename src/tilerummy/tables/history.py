"""What may be told of a table's past: its finished rounds, and the record of a finished match."""

from collections.abc import Sequence
from typing import NamedTuple

from ..rules import Action, Round
from ..store.changes import Deal, MatchChange, Move, Start
from ..store.record import Record, RecordedPlayer
from .refusals import Refusal
from .state import Outcome


class PlayedRound(NamedTuple):
    """A round that is over, so that nothing in it is secret."""

    table_id: str
    number: int
    """From 1."""
    players: list[RecordedPlayer]
    my_seats: list[int]
    start: Round
    """As it was dealt."""
    moves: list[tuple[int, Action]]
    """Each with its seat. A round that a resignation cut short does not reach `over` by them."""


def played_rounds(history: Sequence[Outcome], player: str) -> list[PlayedRound]:
    last = history[-1].state
    about = _players(history), last.setup.held_by(player)
    rounds: list[PlayedRound] = []
    for entry, state, _ in history:
        if isinstance(entry.change, Start | Deal) and state.match:
            rounds.append(PlayedRound(last.id, len(rounds) + 1, *about, state.match.round, []))
        elif isinstance(entry.change, Move):
            rounds[-1].moves.append((entry.change.seat, entry.change.action))
    return rounds[: last.summary.rounds_finished]


def export(history: Sequence[Outcome]) -> Record:
    if history[-1].state.status != "finished":
        raise Refusal("not-finished")
    steps = [entry.change for entry, _, _ in history if isinstance(entry.change, MatchChange)]
    return Record(format="tilerummy", version=1, players=_players(history), steps=steps)


def _players(history: Sequence[Outcome]) -> list[RecordedPlayer]:
    return [RecordedPlayer(name=s.name, bot=s.level) for s in history[-1].state.setup.seats]
