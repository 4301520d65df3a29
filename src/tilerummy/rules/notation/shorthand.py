"""Ranges and counts, which stand for several tiles."""

from dataclasses import replace

from ..errors import N_, NotationError
from ..tiles import HIGHEST, Tile, Tiles
from .doubts import MOST_JOKERS, could_count, unclear, unclear_amount, unclear_count
from .tokens import TILE_FORMS, Gap, Kind, Token, Tokens, quoted, split, unknown

_DASHES = (Gap.DASH, Gap.SPACED_DASH)


def expanded(tokens: Tokens) -> Tokens:
    """The row with only colours, numbers and tiles left in it."""
    if _out_of_range(tokens):
        word = next(filter(_out_of_range, split(tokens, Gap.SPACE)))
        template = N_("“{text}” is not a tile: the numbers go from 1 to 13.")
        raise NotationError(template, text=quoted(word))
    tokens = _with_plurals(_with_ranges(tokens))
    for gap in (Gap.SPACE, Gap.COMMA):
        tokens = [token for part in split(tokens, gap) for token in _counted(part)]
    for token in tokens:
        if token.kind is Kind.TO:
            raise unknown(token.source, token.start)
        if token.kind is Kind.TIMES or (token.plural and token.is_joker):
            raise unclear_amount(tokens)
    return tokens


def _out_of_range(tokens: Tokens) -> bool:
    return any(not 1 <= number <= HIGHEST for token in tokens for number in token.numbers)


def _with_ranges(tokens: Tokens) -> list[Token]:
    """`R4-7`, `R4-R7` and `4 to 7 red` are ranges. With more dashes, `R4-5-7` is a list."""
    found: list[Token] = []
    place = 0
    while place < len(tokens):
        taken, run = _range_at(tokens, place, 2) or _range_at(tokens, place, 1) or (1, None)
        found += run or [tokens[place]]
        place += taken
    # The numbers of a list such as "8-9-10K" are one word, so they share its colour.
    return [
        replace(token, gap=Gap.MARK)
        if token.gap is Gap.DASH and token.numbers and place and found[place - 1].numbers
        else token
        for place, token in enumerate(found)
    ]


def _range_at(tokens: Tokens, start: int, size: int) -> tuple[int, list[Token]] | None:
    """How many tokens a range takes whose two ends have `size` each, and what replaces them."""
    middle = start + size
    worded = middle < len(tokens) and tokens[middle].kind is Kind.TO
    end = middle + worded + size
    if end > len(tokens) or not (worded or tokens[middle].gap in _DASHES):
        return None
    low, high = tokens[start:middle], tokens[end - size : end]
    if worded and max(tokens[middle].gap, high[0].gap) >= Gap.COMMA:
        return None
    form = [token.kind for token in low]
    if form not in (*TILE_FORMS, [Kind.NUMBER]) or form != [token.kind for token in high]:
        return None
    if any(a.colour != b.colour for a, b in zip(low, high, strict=True)):
        return None
    if not worded and any(token.gap is not Gap.NONE for token in (*low[1:], *high[1:])):
        return None
    chained = [tokens[start - 1]] if start and low[0].gap is tokens[middle].gap else []
    chained += [token for token in tokens[end : end + 1] if token.gap is tokens[middle].gap]
    if not worded and any(size == 2 or token.kind is Kind.NUMBER for token in chained):
        return None

    place = form.index(Kind.NUMBER)
    first, last = low[place].numbers[0], high[place].numbers[0]
    # From a high number, a range that may go on past the 13 surely does.
    past_13 = last == 1 and HIGHEST // 2 + 1 < first < HIGHEST
    if past_13 and not high[place].may_follow_13:
        template = N_(
            "It is unclear which tiles “{text}” means: under these rules, 1 does not follow 13. "
            "Write each tile by itself."
        )
        raise NotationError(template, text=quoted(tokens[start:end]))
    if not worded and size == 1 and first > last and last <= 2 and not past_13:
        raise unclear_count(tokens, high[0])  # R5-2 may be the second red 5.
    if not worded and abs(last - first) > 1 and any(token.is_joker for token in chained):
        raise unclear(tokens)  # R5-7-J may be a list, with no 6.
    spaced = not worded and size == 2 and " -" in tokens[middle].marks
    either_way = not past_13 and (first - last > HIGHEST // 2 or high[place].may_follow_13)
    if abs(last - first) > 1 and (spaced or either_way):
        # "R3 - R9" may be a list of two, and R12-R1 may go down, or round by way of 13.
        template = N_(
            "It is unclear which tiles “{text}” means. "
            "Write a range from low to high with no spaces, such as R3-9, or each tile by itself."
        )
        raise NotationError(template, text=quoted(tokens[start:end]))
    numbers = (*range(first, HIGHEST + 1), last) if past_13 else _from_to(first, last)
    run = [replace(token, end=high[-1].end) for token in low]
    run[place].numbers = numbers
    return end - start, run


def _from_to(first: int, last: int) -> tuple[int, ...]:
    step = 1 if first < last else -1
    return (first, last) if first == last else tuple(range(first, last + step, step))


def _with_plurals(tokens: Tokens) -> list[Token]:
    """A plural shows that the number before it counts: `2 jokers`, `two red 5s`, `three 8s`."""
    found: list[Token] = []
    for token in tokens:
        found.append(token)
        if not token.plural:
            continue
        coloured = token.kind is Kind.NUMBER and len(found) > 2 and found[-2].kind is Kind.COLOUR
        count, *counted = found[-3 if coloured else -2 :]
        if not counted or not could_count(count, MOST_JOKERS):
            continue
        if any(part.gap is not Gap.SPACE for part in counted):
            continue
        if tile := _one_tile(counted):
            found[-1 - len(counted) :] = [_repeated([count, *counted], count, tile)]
        else:
            found[-2:] = [replace(count, numbers=token.numbers * count.numbers[0], end=token.end)]
    return found


def _counted(part: Tokens) -> Tokens:
    """A word or phrase that is one tile and its count: `2x R5`, `R5 x2`, `one joker`."""
    if len(part) > 2 and part[1].kind is Kind.TIMES:
        count, counted = part[0], part[2:]
    elif len(part) > 2 and part[-2].kind is Kind.TIMES:
        count, counted = part[-1], part[:-2]
    elif part[0].text.isalpha():
        count, counted = part[0], part[1:]
    else:
        return part
    tile = could_count(count, MOST_JOKERS) and _one_tile(counted)
    return [_repeated(part, count, tile)] if tile else part


def _one_tile(tokens: Tokens) -> Tiles | None:
    if len(tokens) == 1 and len(tokens[0].tiles) == 1:
        return tokens[0].tiles
    if [token.kind for token in tokens] not in TILE_FORMS:
        return None
    colour, number = tokens if tokens[0].kind is Kind.COLOUR else tokens[::-1]
    return Tiles([Tile.of(colour.colour, *number.numbers)]) if len(number.numbers) == 1 else None


def _repeated(part: Tokens, count: Token, tile: Tiles) -> Token:
    return part[0].read_as(Tiles(tile * count.numbers[0]), part[-1].end)
