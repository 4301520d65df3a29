"""Sentences for tiles, the referee's problems and errors in input."""

from collections.abc import Sequence
from itertools import groupby

from ..rules import JOKER, Colour, InputError, Meld, Problem, Rules, Tile, Tiles
from ..rules.errors import N_
from ..rules.melds import fault
from ..rules.successors import KEEP
from .catalogue import Words

_COLOURED = {
    Colour.RED: N_("red {number}"),
    Colour.YELLOW: N_("yellow {number}"),
    Colour.BLACK: N_("black {number}"),
    Colour.BLUE: N_("blue {number}"),
}
_PLAIN = {
    "nothing-played": N_("Lay at least one tile from your rack."),
    "not-your-turn": N_("It is not your turn."),
    "must-draw": N_("Draw a tile now."),
    "must-discard": N_("Discard a tile now."),
    "no-discard-due": N_("You cannot discard now."),
    "empty-stack": N_("There is no tile in that stack."),
    "round-over": N_("This round is over."),
    "round-running": N_("This round is not over yet."),
    "match-over": N_("This match is over."),
    "already-resigned": N_("You have already resigned."),
}


def error_message(error: InputError, words: Words) -> str:
    return words.gettext(error.template).format(**error.values)


def tile_name(tile: Tile, words: Words) -> str:
    """For example "black 6"."""
    if tile == JOKER:
        return words.gettext("joker")
    return words.gettext(_COLOURED[tile.colour]).format(number=tile.number)


def listed(names: Sequence[str], words: Words) -> str:
    """For example "3, 4 and 5"."""
    if len(names) < 2:
        return "".join(names)
    return words.gettext("{some} and {last}").format(some=", ".join(names[:-1]), last=names[-1])


def row_name(row: Tiles, words: Words) -> str:
    """For example "black 2-3-4", or "red 5, blue 5 and joker"."""
    colours = [colour for colour, _ in groupby(tile.colour for tile in row if tile != JOKER)]
    if len(colours) != 1:
        return listed([tile_name(tile, words) for tile in row], words)
    numbers = "-".join(_short_name(tile, words) for tile in row)
    return words.gettext(_COLOURED[colours[0]]).format(number=numbers)


def group_name(group: Meld, words: Words) -> str:
    """For example "red-blue-joker 5"."""
    colours = (tile_name(tile, words).replace(str(tile.number), "").strip() for tile in group)
    return f"{'-'.join(colours)} {min(group).number}"


def problem_message(problem: Problem, rules: Rules, words: Words, *, in_play: bool = True) -> str:
    """One or two sentences that tell a player exactly what is wrong.

    `in_play` is false for a table that is being entered, where nobody is taking a turn.
    """
    if in_play and problem.code == "invalid-meld" and problem.tiles == (JOKER,):
        return words.gettext("The joker cannot stay on its own. Lay it in a meld this turn.")
    sentence = _sentence(problem, rules, words)
    return sentence[0].upper() + sentence[1:]


def _sentence(problem: Problem, rules: Rules, words: Words) -> str:
    meld = row_name(problem.melds[0], words) if problem.melds else ""
    tiles = listed([tile_name(tile, words) for tile in problem.tiles], words)
    match problem.code:
        case "invalid-meld":
            template = words.gettext(fault(problem.tiles, rules))
        case "table-tile-removed":
            template = words.ngettext(
                "{tiles} was on the table and must stay there.",
                "{tiles} were on the table and must stay there.",
                len(problem.tiles),
            )
        case "not-your-tile":
            template = words.ngettext(
                "{tiles} is not on your rack.", "{tiles} are not on your rack.", len(problem.tiles)
            )
        case "table-before-opening":
            template = words.gettext("{meld}: leave the table as it is on the turn that you open.")
        case "opening-too-low":
            template = _opening_template(problem, rules, words)
        case "keep-three":
            template = _keep_three_template(problem, words)
            if isinstance(problem.melds[0], Meld) and problem.melds[0].kind == "run":
                tiles = listed([_short_name(tile, words) for tile in problem.tiles], words)
        case code:
            template = words.gettext(_PLAIN[code])
    return template.format(
        meld=meld, tiles=tiles, points=problem.points, needed=rules.opening_minimum
    )


def _short_name(tile: Tile, words: Words) -> str:
    return tile_name(tile, words) if tile == JOKER else str(tile.number)


def _opening_template(problem: Problem, rules: Rules, words: Words) -> str:
    if not rules.opening_minimum:
        return words.gettext("To open, lay a new meld from your own rack alone.")
    if rules.opening == "sum" and problem.points:
        return words.gettext("{points} of the {needed} points that you need to open.")
    if rules.opening == "sum":
        return words.gettext("To open, lay melds worth {needed} points from your own rack alone.")
    if problem.points:
        return words.gettext("{points} of the {needed} points that one meld needs to open.")
    return words.gettext("To open, lay one meld worth {needed} points from your own rack alone.")


def _keep_three_template(problem: Problem, words: Words) -> str:
    if not 0 < len(problem.tiles) < KEEP:
        return words.gettext("{meld}: three of these tiles must stay in a meld of their own.")
    return words.ngettext(
        "Only {tiles} remains of {meld}; three must stay together.",
        "Only {tiles} remain of {meld}; three must stay together.",
        len(problem.tiles),
    )
