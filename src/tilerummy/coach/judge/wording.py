"""The judge's findings in sentences."""

from typing import TYPE_CHECKING

from ...rules import Discard, SeatView, Take
from ...rules.errors import N_
from ...words import Words, tile_name
from ...words.names import the_tiles
from .decisions import Decision, Question
from .reasons import Reason
from .themes import Theme

if TYPE_CHECKING:
    from ...bots.expert.choices import Choice

LESSONS: dict[Theme, tuple[str, str]] = {
    "going-out": (
        N_("Missing the way out"),
        N_("Before anything else on a turn, see whether the whole rack can go."),
    ),
    "opening-late": (
        N_("Opening late"),
        N_("If the round ends before you open, every tile on your rack counts against you."),
    ),
    "holding-too-long": (
        N_("Holding back too long"),
        N_("Tiles that you hold count against you if the round ends first."),
    ),
    "laying-too-soon": (
        N_("Laying too soon"),
        N_(
            "A meld on your rack is yours alone to use. On the table it helps the others too, "
            "so keep it until you can go out or the end is near."
        ),
    ),
    "which-play": (
        N_("Choosing what to lay"),
        N_("Lay the tiles that the rest of your rack needs least."),
    ),
    "jokers": (
        N_("Parting with a joker"),
        N_("A joker fills your last gap, whichever that turns out to be. Keep it for that."),
    ),
    "opening-tiles": (
        N_("Throwing what could open"),
        N_("Until you can open, keep high tiles that go together."),
    ),
    "breaking-melds": (
        N_("Throwing a tile that could be laid"),
        N_("Find what you can lay, on the table too, and throw one of the other tiles."),
    ),
    "counting": (
        N_("Keeping the wrong tile"),
        N_("Count the unseen tiles that each of yours waits for, and throw the one with fewest."),
    ),
    "high-tiles": (
        N_("Keeping costly tiles"),
        N_("Of the tiles that lead nowhere, throw the highest."),
    ),
    "taking": (
        N_("Taking the discard, or drawing"),
        N_("Take a discard that lets you lay more. Otherwise a draw usually offers more."),
    ),
}
"""Each theme's title, and its advice."""


def choice_name(view: SeatView, question: Question, choice: "Choice", words: Words) -> str:
    """For example "Throw the black 7." or "Lay nothing."."""
    action, count = choice.action, len(choice.laid)
    if question == "play":
        if not count:
            return words.gettext("Lay nothing.")
        if count == 1:
            return words.gettext("Lay {tiles}.").format(tiles=the_tiles(choice.laid, words))
        return words.gettext("Lay {count} tiles.").format(count=count)
    if isinstance(action, Discard):
        return words.gettext("Throw the {tile}.").format(tile=tile_name(action.tile, words))
    if isinstance(action, Take) and view.takeable:
        taking = words.gettext("Take the {tile} from the discards.")
        return taking.format(tile=tile_name(view.takeable, words))
    return words.gettext("Draw from a stack.")


def reason_sentence(decision: Decision, words: Words) -> str:
    """To follow the name of the best choice. Empty if the decision has no reason."""
    reason = decision.reason
    if reason is None:
        return ""
    tiles = {
        name: tile_name(choice.action.tile, words)
        for name, choice in (("throw", decision.best), ("keep", decision.made))
        if isinstance(choice.action, Discard)
    }
    return _sentence(reason, words).format(count=reason.better, other=reason.made, **tiles)


def _sentence(reason: Reason, words: Words) -> str:
    count = reason.better
    match reason.measure:
        case "goes-out":
            return words.gettext("That goes out, and ends the round.")
        case "jokers":
            return words.ngettext(
                "That leaves you a joker, for any gap.",
                "That leaves you {count} jokers, not {other}.",
                count,
            )
        case "stuck" if not count:
            return words.ngettext(
                "Then every tile can be laid, where otherwise {other} is stuck.",
                "Then every tile can be laid, where otherwise {other} are stuck.",
                reason.made,
            )
        case "stuck":
            return words.ngettext(
                "That leaves {count} tile that cannot be laid, not {other}.",
                "That leaves {count} tiles that cannot be laid, not {other}.",
                count,
            )
        case "stuck-once-open":
            return words.ngettext(
                "Once you have opened, that leaves {count} tile that cannot be laid, not {other}.",
                "Once you have opened, that leaves {count} tiles that cannot be laid, not {other}.",
                count,
            )
        case "opening-draws":
            return words.ngettext(
                "Then {count} unseen tile would let you open, not {other}.",
                "Then {count} unseen tiles would let you open, not {other}.",
                count,
            )
        case "winning-draws":
            return words.ngettext(
                "Then {count} unseen tile would let you go out, not {other}.",
                "Then {count} unseen tiles would let you go out, not {other}.",
                count,
            )
        case "useful-draws":
            return words.ngettext(
                "Then {count} unseen tile would let you lay more, not {other}.",
                "Then {count} unseen tiles would let you lay more, not {other}.",
                count,
            )
        case "useful-draws-once-open":
            return words.ngettext(
                "Once you have opened, {count} unseen tile would let you lay more, not {other}.",
                "Once you have opened, {count} unseen tiles would let you lay more, not {other}.",
                count,
            )
        case "stuck-points":
            return words.ngettext(
                "That leaves {count} point that cannot be laid, not {other}.",
                "That leaves {count} points that cannot be laid, not {other}.",
                count,
            )
        case "rack-points":
            return words.ngettext(
                "That leaves {count} point on your rack, not {other}.",
                "That leaves {count} points on your rack, not {other}.",
                count,
            )
        case "fitting":
            return words.ngettext(
                "That helps the others less: {count} unseen tile fits on the table, not {other}.",
                "That helps the others less: {count} unseen tiles fit on the table, not {other}.",
                count,
            )
        case "table-tiles":
            return words.gettext("Then the others have {count} table tiles to use, not {other}.")
        case "partners":
            return words.ngettext(
                "The {keep} goes with {count} tile of your rack, and the {throw} with {other}.",
                "The {keep} goes with {count} tiles of your rack, and the {throw} with {other}.",
                count,
            )
        case "copies":
            return words.gettext("You hold {other} of the {throw}, and only {count} of the {keep}.")
        case "layable":
            return words.ngettext(
                "With it you can lay {count} tile, not {other}.",
                "With it you can lay {count} tiles, not {other}.",
                count,
            )
        case "useless-take":
            return words.ngettext(
                "The discard lets you lay no more, but {count} unseen tile would.",
                "The discard lets you lay no more, but {count} unseen tiles would.",
                count,
            )
