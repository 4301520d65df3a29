"""Reading the position into the workspace."""

from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import CODES, COLOURS, HIGHEST, JOKER, bit_count, colour_of, lowest_bit, number_of
from .bits import ALL_COLOURS, count_at, tally_of
from .successors import note_lead_in
from .workspace import (
    AFTER_13,
    END_OF_ROW,
    KEEP_THREE,
    LOCKED_JOKERS,
    MAX_COPIES,
    MAX_JOKERS,
    ONE_AFTER_13,
    OldMeld,
    Workspace,
)

_RACK, _REQUIRED = 0, 1


@part
def read_position(ws: Workspace, rows: bytes, options: int) -> bool:
    """Count the tiles of `rows`, and note the melds. False if no set has so many."""
    for tile in range(CODES):
        ws.count[tile] = ws.rack[tile] = ws.optional[tile] = 0
    for colour in range(COLOURS):
        ws.stock[colour] = ws.rack_tallies[colour] = ws.ones_after_13[colour] = 0
    ws.present = ws.replacements = ws.old_count = 0
    ws.options = options
    ws.last_place = AFTER_13 if options & ONE_AFTER_13 else HIGHEST
    row = start = 0
    for end in range(len(rows)):
        tile = rows[end]
        if tile == END_OF_ROW:
            if row == _RACK:
                ws.rack_size = end
            elif row > _REQUIRED:
                _note_duties(ws, _read_meld(ws, rows, start, end), options)
            row, start = row + 1, end + 1
        elif row == _REQUIRED:
            ws.optional[tile] -= 1
        elif tile:
            ws.count[tile] += 1
            if ws.count[tile] > (MAX_JOKERS if tile == JOKER else MAX_COPIES):
                return False
            ws.rack[tile] += row == _RACK
            ws.optional[tile] += row == _RACK
            if tile != JOKER:
                ws.present |= 1 << tile
                ws.stock[colour_of(tile)] += tally_of(1, number_of(tile))
                ws.rack_tallies[colour_of(tile)] += tally_of(row == _RACK, number_of(tile))
    for index in range(ws.old_count):
        note_lead_in(ws, ws.olds[index])
    if options & ONE_AFTER_13:
        _stock_ones(ws)
    return True


@part
def _read_meld(ws: Workspace, rows: bytes, start: int, end: int) -> OldMeld:
    old = ws.olds[ws.old_count]
    ws.old_count += 1
    old.is_group = rows[start] == 0  # So a group's key begins.
    start += old.is_group
    size, own, places = end - start, 0, 0
    for index in range(start, end):
        tile = rows[index]
        if tile == JOKER:
            continue
        if old.is_group:
            own, places = own | 1 << tile, ALL_COLOURS << number_of(tile)
        else:
            place = tile + HIGHEST * (number_of(tile) == 1 and index > start)
            ws.ones_after_13[colour_of(tile)] += place != tile
            own, places = own | 1 << place, (1 << size) - 1 << place - (index - start)
    old.size, old.jokers = size, size - bit_count(own)
    old.own, old.places = _at_both_ends(own), 0 if old.is_group else places
    old.stands_for = _at_both_ends(places - own) if old.jokers else 0
    ws.replacements |= old.stands_for
    return old


@part
def _at_both_ends(mask: int) -> int:
    """The mask with each of its 1s both before the 2 and after the 13."""
    ones = (mask | mask >> HIGHEST) & ALL_COLOURS << 1
    return mask | ones | ones << HIGHEST


@part
def _note_duties(ws: Workspace, old: OldMeld, options: int) -> None:
    """Note what the rules ask for an old meld."""
    keep_three = options & KEEP_THREE != 0
    old.locked = options & LOCKED_JOKERS != 0 and old.jokers > 0
    old.needs_successor = keep_three or old.locked
    # Some groups must keep all their numbered tiles, so nothing else may count on those.
    old.fixed = 0
    if old.is_group and (old.locked or (keep_three and old.size == KEEP and old.jokers < 2)):
        old.fixed = left = old.own & ~(ALL_COLOURS << AFTER_13)
        while left:
            tile = lowest_bit(left)
            ws.stock[colour_of(tile)] -= tally_of(1, number_of(tile))
            left &= left - 1


@part
def _stock_ones(ws: Workspace) -> None:
    """Each 1 that ends a run needs a 12 and a 13 of its own, or jokers for them."""
    for colour in range(COLOURS):
        stock = ws.stock[colour]
        twelves, thirteens = count_at(stock, HIGHEST - 1), count_at(stock, HIGHEST)
        ones = count_at(stock, 1)
        while max(0, ones - twelves) + max(0, ones - thirteens) > ws.count[JOKER]:
            ones -= 1
        ws.stock[colour] += tally_of(ones, AFTER_13)
        ws.rack_tallies[colour] += tally_of(count_at(ws.rack_tallies[colour], 1), AFTER_13)
