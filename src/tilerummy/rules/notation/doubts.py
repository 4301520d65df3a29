"""Refusing a pairing of colours and numbers that has a second reading.

In `red 4 5 6` the 4 has its own colour, and the 5 and 6 *borrow* it. A word that borrows is how a
tile could be invented: in `red 9, 2 J` the 2 may count the jokers.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..errors import N_, NotationError, excerpt
from ..options import LARGEST_SET
from ..tiles import HIGHEST
from .tokens import UNCLEAR_COUNT, Gap, Kind, Token, Tokens, quoted

# A higher number is no count.
MOST_COPIES, MOST_JOKERS = LARGEST_SET.copies, LARGEST_SET.jokers


def could_count(token: Token, most: int) -> bool:
    return len(token.numbers) == 1 and token.numbers[0] <= most and not token.plural


def unclear(tokens: Tokens) -> NotationError:
    template = N_("In “{text}” it is unclear which colour goes with which number.")
    return NotationError(template, text=quoted(tokens))


def unclear_amount(tokens: Tokens) -> NotationError:
    template = N_(
        "In “{text}” it is unclear how many of which tile are meant. "
        "Write each tile by itself, such as R5 R5 J J."
    )
    return NotationError(template, text=quoted(tokens))


def unclear_count(tokens: Tokens, part: Token) -> NotationError:
    return NotationError(UNCLEAR_COUNT, text=quoted(tokens), part=excerpt(part.text))


def require_one_reading(tokens: Tokens, colours: Sequence[int], numbers: Sequence[int]) -> None:
    """Raise `NotationError` unless the colours and numbers at these places surely go together."""
    first, last = min(*colours, *numbers), max(*colours, *numbers)
    if any(tile.number for token in tokens[first:last] for tile in token.tiles):
        raise unclear(tokens)  # In "red 9 B5 7" the 7 could be either colour.
    # Both lists now start where they meet, so the first of each is the one that does not borrow.
    if colours[0] < numbers[0]:
        colours = colours[::-1]
    else:
        numbers = numbers[::-1]
    meeting = _after_gap(tokens, colours[0], numbers[0])
    # "R5 2" and "red,5,2" look like a tile and something more, where "red 5 2" looks like a list.
    is_list = meeting.gap is Gap.SPACE or ":" in meeting.marks

    if len(colours) > 1:
        repeats = len({tokens[place].colour for place in colours}) < len(colours)
        if repeats or any(_doubtful_colour(tokens, *pair, is_list) for pair in pairwise(colours)):
            raise unclear(tokens)
        if could_count(tokens[first], MOST_JOKERS) and _before_joker(tokens, first):
            raise unclear_count(tokens, tokens[first])  # 2 joker, red, black
        return
    if any(tokens[place].plural for place in numbers):
        raise unclear_amount(tokens)  # How many are "red 5s"?
    for lender, place in pairwise(numbers):
        if _doubtful_number(tokens, lender, place, len(numbers), is_list):
            raise unclear_count(tokens, tokens[place])
    # "2 red 5, 6 blue" may start with two red 5s.
    counts_next = len(numbers) == 1 and first == numbers[0] and last + 2 < len(tokens)
    if counts_next and could_count(tokens[first], MOST_COPIES):
        number, beyond = tokens[last + 1 : last + 3]
        if number.kind is Kind.NUMBER and number.gap < Gap.COMMA <= beyond.gap:
            raise unclear_count(tokens, tokens[first])


def _doubtful_number(tokens: Tokens, lender: int, place: int, count: int, is_list: bool) -> bool:
    """Whether a number that borrows, one of `count` that share a colour, may be no tile."""
    token = tokens[place]
    outward = 1 if place > lender else -1
    link = _after_gap(tokens, place, place - outward)
    neighbours = [n for n in (place - 1, place + 1) if _in_one_phrase(tokens, place, n)]
    jokers = [n for n in neighbours if tokens[n].is_joker]
    if token.bracketed != tokens[lender].bracketed or ":" in link.marks:
        return True  # red 5 (2), or red 5: 2
    if any(_after_gap(tokens, place, joker).gap < Gap.SPACE for joker in jokers):
        return True  # R5*2, or R5 J6 R7
    if not could_count(token, MOST_JOKERS if jokers else MOST_COPIES):
        return False

    earlier, later = sorted((lender, place))
    rise = tokens[later].numbers[0] - tokens[earlier].numbers[-1]
    past_13 = tokens[later].may_follow_13 and rise + HIGHEST == later - earlier
    continues_run = abs(rise) == later - earlier or past_13
    # It may count what follows: "red 9, 2 J", or "red 9 2 blue 5".
    before_tile = outward == 1 and place + 1 in neighbours and not tokens[place + 1].numbers
    if token.text.isalpha() and (before_tile or place + 1 in jokers):  # red 1 two joker
        return not (tokens[lender].text.isalpha() and continues_run and count > 2)
    if later - earlier > 1:  # Jokers lie between the two.
        is_product = count == 2 and tokens[earlier + 1].text == "*"
        evenly_spaced = tokens[earlier + 1].gap is tokens[later].gap
        return bool(jokers) and (is_product or not (continues_run and evenly_spaced))
    if count == 2 and not (is_list and (link.gap >= Gap.COMMA or link.marks.strip(" +-") == "")):
        return True  # R5 2, or red 5.2
    if not (jokers or before_tile):
        return False
    return not ((continues_run and count > 2) or (rise >= 0 and is_list and link.gap < Gap.COMMA))


def _doubtful_colour(tokens: Tokens, lender: int, place: int, is_list: bool) -> bool:
    """Whether a colour that borrows a number may be a joker's, or head an empty list."""
    outward = 1 if place > lender else -1
    link = _after_gap(tokens, place, place - outward)
    if outward == -1 and ":" in link.marks:
        return True  # red: none, blue: 5
    if not _before_joker(tokens, place):
        return False
    return outward == -1 or not is_list or link.gap >= Gap.COMMA


def _before_joker(tokens: Tokens, place: int) -> bool:
    return _in_one_phrase(tokens, place, place + 1) and tokens[place + 1].is_joker


def _after_gap(tokens: Tokens, one: int, other: int) -> Token:
    """The later of two tokens, which holds the gap between them."""
    return tokens[max(one, other)]


def _in_one_phrase(tokens: Tokens, place: int, other: int) -> bool:
    return 0 <= other < len(tokens) and _after_gap(tokens, place, other).gap < Gap.COMMA
