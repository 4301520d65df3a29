"""A game written down: its rules, its deals and its actions. The database holds the same steps."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..rules import Action, Discard, Draw, Lay, Match, Pass, Rules, parse_rows, parse_tiles
from ..rules.notation import write_rows


class RecordError(ValueError):
    """A file that is no game record, or whose steps the rules refuse."""


class Saved(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class StartStep(Saved):
    """The first deal. `order` is the whole set as it was shuffled."""

    type: Literal["start"] = "start"
    rules: Rules
    seats: int
    rounds: int
    starter: int
    order: str


class DealStep(Saved):
    type: Literal["deal"] = "deal"
    order: str


class LayStep(Saved):
    type: Literal["lay"] = "lay"
    seat: int
    table: str


class DrawStep(Saved):
    type: Literal["draw"] = "draw"
    seat: int
    stack: int


class DiscardStep(Saved):
    type: Literal["discard"] = "discard"
    seat: int
    tile: str


class PassStep(Saved):
    type: Literal["pass"] = "pass"
    seat: int


class ResignStep(Saved):
    type: Literal["resign"] = "resign"
    seat: int


Move = LayStep | DrawStep | DiscardStep | PassStep
Step = StartStep | DealStep | Move | ResignStep


class RecordedPlayer(Saved):
    name: str
    bot: str | None
    """The level, if the seat was a bot's."""


class Record(Saved):
    format: Literal["tilerummy"]
    version: Literal[1]
    players: list[RecordedPlayer]
    steps: Annotated[list[Annotated[Step, Field(discriminator="type")]], Field(min_length=1)]


def replay(text: str | bytes) -> Iterator[Match]:
    """The match after each step of an exported game. The referee judges every step again.

    Raises `RecordError`, naming the field or the step that is wrong.
    """
    try:
        record = Record.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise RecordError(f"This is no version 1 game record: {place}: {first['msg']}") from None
    match = None
    for number, step in enumerate(record.steps, 1):
        try:
            match = advance(match, step)
        except ValueError as error:
            raise RecordError(f"Step {number} ({step.type}) is not possible: {error}") from error
        yield match


def advance(match: Match | None, step: Step) -> Match:
    """The match after one more step. Raises `IllegalMove` if the rules refuse it."""
    if isinstance(step, StartStep):
        if match is not None:
            raise ValueError("The match has already started.")
        order = parse_tiles(step.order)
        return Match.start(step.rules, order, step.seats, step.rounds, step.starter)
    if match is None:
        raise ValueError("The match has not started.")
    if isinstance(step, DealStep):
        return match.next_round(parse_tiles(step.order))
    if isinstance(step, ResignStep):
        return match.resign(step.seat)
    return match.apply(step.seat, action_of(step))


def action_of(move: Move) -> Action:
    match move:
        case LayStep():
            return Lay(parse_rows(move.table))
        case DrawStep():
            return Draw(move.stack)
        case DiscardStep():
            (tile,) = parse_tiles(move.tile)
            return Discard(tile)
        case PassStep():
            return Pass()


def move_of(seat: int, action: Action) -> Move:
    match action:
        case Lay(table):
            return LayStep(seat=seat, table=write_rows(table))
        case Draw(stack):
            return DrawStep(seat=seat, stack=stack)
        case Discard(tile):
            return DiscardStep(seat=seat, tile=str(tile))
        case Pass():
            return PassStep(seat=seat)
