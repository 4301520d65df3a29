"""Sentences for the steps of a play."""

from collections.abc import Sequence

from ..rules import JOKER, Meld, Tiles
from ..rules.shapes import SHORTEST_MELD
from ..solver import Step
from ..solver.walkthrough import stretches
from .catalogue import Words
from .names import listed, the_group, the_row, the_run, tile_name


def step_messages(steps: Sequence[Step], words: Words) -> list[str]:
    """A sentence or two for each step. They are worded together, as one may follow on another."""
    return [
        _sentence(step, previous, following, words) + _outcome(step, steps[-1], words)
        for previous, step, following in zip(
            [None, *steps], steps, [*steps[1:], None], strict=False
        )
    ]


def _sentence(step: Step, previous: Step | None, following: Step | None, words: Words) -> str:
    move, last = step.moves[0], step.moves[-1]
    count = len(move.tiles)
    match step.kind:
        case "lay":
            return words.gettext("Lay {tiles}.").format(tiles=the_row(move.tiles, words))
        case "add" if _follows_on(previous, step) and isinstance(step.table[move.target], Meld):
            template = words.ngettext(
                "Lay it with {tiles} from your rack.",
                "Lay them with {tiles} from your rack.",
                len(move.onto),
            )
        case "add" if len(move.onto) < SHORTEST_MELD:
            template = words.gettext("Add {tiles} from your rack to {onto}.")
        case "add":
            template = words.gettext("Add {tiles} to {onto}.")
        case "take" if _follows_on(step, following):
            template = words.gettext("Take {tiles} from {out_of}.")
        case "take":
            template = words.ngettext(
                "Take {tiles} from {out_of}, and put it on its own.",
                "Take {tiles} from {out_of}, and put them on their own.",
                count,
            )
        case "move" if count == len(move.out_of):
            template = words.gettext("Move {out_of} over to {onto}.")
        case "move":
            template = words.ngettext(  # Greek needs the count, for a pronoun.
                "Move {tiles} from {out_of} to {onto}.",
                "Move {tiles} from {out_of} to {onto}.",
                count,
            )
        case "swap" if last.onto:
            template = words.gettext("Add {tiles} to {out_of}, and move the joker to {onto}.")
        case "swap":
            template = words.gettext("Add {tiles} to {out_of}, and take out the joker.")
        case "shift":
            template = words.gettext("Rearrange {out_of} as {meld}.")
    rows = {"out_of": last.out_of, "onto": last.onto, "meld": step.table[last.target]}
    names = {key: _place_name(row, words) for key, row in rows.items()}
    return template.format(tiles=_moved_name(move.tiles, words), **names)


def _follows_on(first: Step | None, second: Step | None) -> bool:
    """Whether one step begins a row with table tiles, and the next adds to that row."""
    if first is None or second is None or first.moves[-1].onto:
        return False
    return first.kind != "lay" and second.moves[0].onto == first.table[first.moves[-1].target]


def _outcome(step: Step, last: Step, words: Words) -> str:
    """Where the joker of a run that has just been completed lies, which the move does not say."""
    row = step.table[step.moves[-1].target]
    is_run = isinstance(row, Meld) and row.kind == "run"
    if step.kind in ("add", "move", "swap") and is_run and JOKER in row and row in last.table:
        return " " + words.gettext("That makes {meld}.").format(meld=the_row(row, words))
    return ""


def _place_name(row: Tiles, words: Words) -> str:
    """A row as one thing. Written as a list, it would run into the tiles that come or go."""
    if len(row) == 1:  # Other copies of it may lie in melds.
        return words.gettext("the lone {tile}").format(tile=tile_name(row[0], words))
    colours = {tile.colour for tile in row if tile != JOKER}
    if len(colours) > 1 or (isinstance(row, Meld) and row.kind == "group"):
        return the_group(row, words)
    return the_run(stretches(row), words) if colours else _jokers(len(row), words)


def _moved_name(tiles: Tiles, words: Words) -> str:
    """Each stretch of a run or tile of a group, and then the jokers that are inside no stretch."""
    if len({tile.colour for tile in tiles if tile != JOKER}) == 1:
        parts = list(map(_between_jokers, stretches(tiles)))
    else:
        parts = [Tiles([tile]) for tile in tiles if tile != JOKER]
    names = [the_row(part, words) for part in parts]
    if jokers := len(tiles) - sum(map(len, parts)):
        names.append(_jokers(jokers, words))
    return listed(names, words)


def _jokers(count: int, words: Words) -> str:
    return words.ngettext("the joker", "the {count} jokers", count).format(count=count)


def _between_jokers(row: Tiles) -> Tiles:
    """A row less the jokers at its ends."""
    places = [place for place, tile in enumerate(row) if tile != JOKER]
    return Tiles(row[places[0] : places[-1] + 1])
