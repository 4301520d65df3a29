"""Sentences for the steps of a play."""

from collections.abc import Sequence

from ..rules import JOKER, Meld, Tiles, read_meld
from ..solver import Step
from .catalogue import Words
from .problems import group_name, listed, row_name, tile_name


def step_messages(steps: Sequence[Step], words: Words) -> list[str]:
    """A sentence or two for each step. They are worded together, as one may follow on another."""
    return [
        _sentence(step, previous, words) + _outcome(step, words)
        for previous, step in zip([None, *steps], steps, strict=False)
    ]


def _sentence(step: Step, previous: Step | None, words: Words) -> str:
    move, last = step.moves[0], step.moves[-1]
    just_taken = previous is not None and move.onto == previous.moves[-1].tiles
    # Greek needs the count, for the article, even where English does not.
    count = len(move.tiles)
    match step.kind:
        case "lay":
            template = words.gettext("Lay {tiles}.")
        case "add" if just_taken and isinstance(step.table[move.target], Meld):
            template = words.ngettext(
                "Lay it with {tiles} from your rack.",
                "Lay them with {tiles} from your rack.",
                len(move.onto),
            )
        case "add":
            template = words.ngettext("Add {tiles} to {onto}.", "Add {tiles} to {onto}.", count)
        case "take":
            template = words.ngettext(
                "Take {tiles} from {out_of}.", "Take {tiles} from {out_of}.", count
            )
        case "move" if count == len(move.out_of):
            template = words.ngettext(
                "Move {tiles} over to {onto}.", "Move {tiles} over to {onto}.", count
            )
        case "move":
            template = words.ngettext(
                "Move {tiles} from {out_of} to {onto}.",
                "Move {tiles} from {out_of} to {onto}.",
                count,
            )
        case "swap" if last.onto:
            template = words.gettext("Add {tiles} to {out_of}, and move its joker to {onto}.")
        case "swap":
            template = words.gettext("Add {tiles} to {out_of}, and take out its joker.")
        case "shift":
            template = words.gettext("Rearrange {out_of} as {meld}.")
    rows = {"out_of": last.out_of, "onto": last.onto, "meld": step.table[last.target]}
    names = {key: _place_name(row, words) for key, row in rows.items()}
    return template.format(tiles=_name(move.tiles, words), **names)


def _outcome(step: Step, words: Words) -> str:
    """Where the joker of a run that has just been completed lies, which the move does not say."""
    row = step.table[step.moves[-1].target]
    is_run = isinstance(row, Meld) and row.kind == "run"
    if step.kind in ("add", "move", "swap") and is_run and JOKER in row:
        return " " + words.gettext("That makes {meld}.").format(meld=row_name(row, words))
    return ""


def _place_name(row: Tiles, words: Words) -> str:
    """A group written as a list would run into the tiles that are added to it."""
    meld = row if isinstance(row, Meld) else read_meld(row)
    return group_name(meld, words) if meld and meld.kind == "group" else _name(row, words)


def _name(row: Tiles, words: Words) -> str:
    """As `row_name`, but tiles with a gap between them are not written as if they were a run."""
    firsts = {tile.number - place for place, tile in enumerate(row) if tile != JOKER}
    if len(firsts) > 1:
        return listed([tile_name(tile, words) for tile in row], words)
    return row_name(row, words)
