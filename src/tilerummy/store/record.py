"""An exported game: its players, and every change of its match. docs/hosting.md has the format."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from ..rules import Match
from ..rules.errors import excerpt
from .changes import MatchChange, Saved, judged


class RecordError(ValueError):
    """A file that is no game record, or whose steps the rules refuse."""


class RecordedPlayer(Saved):
    name: str
    bot: str | None
    """The level, if the seat was a bot's."""


class GameRecord(Saved):
    format: Literal["tilerummy"]
    version: Literal[1]
    players: list[RecordedPlayer]
    steps: Annotated[list[Annotated[MatchChange, Field(discriminator="type")]], Field(min_length=1)]


def replay(text: str | bytes) -> Iterator[Match]:
    """The match after each step of an exported game. The referee judges every step again.

    Raises `RecordError`, naming the field or the step that is wrong.
    """
    try:
        record = GameRecord.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "extra_forbidden":
            raise RecordError(
                f"This release knows no option “{excerpt(first['loc'][-1])}”, "
                "so it cannot judge the game. A newer one may."
            ) from None
        place = ".".join(map(str, first["loc"])) or "the file"
        raise RecordError(f"This is no version 1 game record: {place}: {first['msg']}") from None
    match = None
    for number, step in enumerate(record.steps, 1):
        try:
            match = judged(match, step)
        except ValueError as error:
            raise RecordError(f"Step {number} ({step.type}) is not possible: {error}") from error
        yield match
