"""The bodies of the review's routes.

GET    /api/review/{id}          -> Review, of ?round=N or else of the latest finished round
"""

from typing import Literal, Self

from ... import coach
from ...coach.review import Mark
from ...rules import Round
from ...rules.tiles import names
from ...tables.events import Output, ScoreLine
from ...tables.history import PlayedRound
from .positions import NamedRules, nearest_preset


class ReviewSeat(Output):
    kind: Literal["person", "bot"]
    name: str
    level: str | None
    """A bot's."""
    outside: bool
    """A bot with no level, such as somebody's own program. Its `kind` is `person`."""
    mine: bool


class Turn(Output):
    seat: int
    opened: bool
    """Whether the seat had opened before this turn."""
    rack: list[str]
    """What the seat had to play from. Under `draw=first` it holds the drawn tile."""
    laid: list[str]
    drawn: str | None
    took: bool
    """Whether `drawn` came from the discards."""
    discarded: str | None
    most: int
    """The most tiles that one play could have laid."""
    mark: Mark | None

    @classmethod
    def of(cls, turn: coach.Turn) -> Self:
        return cls(
            seat=turn.seat,
            opened=turn.before.opened[turn.seat],
            rack=names(sorted(turn.position.rack)),
            laid=names(turn.laid),
            drawn=str(turn.drawn) if turn.drawn else None,
            took=turn.took,
            discarded=str(turn.discarded) if turn.discarded else None,
            most=len(turn.fullest),
            mark=turn.mark,
        )


class Frame(Output):
    table: list[list[str]]
    racks: list[list[str]]
    discards: list[str]
    """Oldest first."""

    @classmethod
    def of(cls, state: Round) -> Self:
        racks = [names(sorted(rack)) for rack in state.racks]
        return cls(table=list(map(names, state.table)), racks=racks, discards=names(state.discards))


class Review(NamedRules):
    round: int
    rounds: int
    """How many are finished."""
    seats: list[ReviewSeat]
    score: ScoreLine
    turns: list[Turn]
    frames: list[Frame]
    """The deal, and then the end of each turn."""

    @classmethod
    def of(cls, played: PlayedRound, turns: list[coach.Turn], rounds: int) -> Self:
        preset, options = nearest_preset(played.start.rules)
        return cls(
            rules=preset,
            options=options,
            round=played.number,
            rounds=rounds,
            seats=[
                ReviewSeat(
                    kind="bot" if p.bot else "person",
                    name=p.name,
                    level=p.bot,
                    outside=p.outside,
                    mine=n in played.my_seats,
                )
                for n, p in enumerate(played.players)
            ],
            score=ScoreLine.model_validate(played.score, from_attributes=True),
            turns=list(map(Turn.of, turns)),
            frames=[Frame.of(played.start), *(Frame.of(turn.after) for turn in turns)],
        )
