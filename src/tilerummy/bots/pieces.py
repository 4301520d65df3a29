"""The small ways to lay tiles of a rack: complete ones, and those that wait for one tile.

A piece is two integers. Its `uses` has a bit for each rack tile that it lays, and above those a
bit for each part of a table meld that it needs. Its `outs` are the faces of which any one would
complete it, or 0 if it is complete. Deep rearrangements are left to the solver: the pieces only
have to tell a promising rack from a poor one, for every draw and discard at once.
"""

import numpy as np

from ..rules.round import RACK_SIZE
from ..rules.tiles import HIGHEST
from ..solver import jit
from .counting import CODES, FACE, WILD, Ints, lowest
from .offers import ADD, NEXT_MELD, OFFER_BYTES, PARTS, SPARE, SWAP
from .shapes import SHAPES

SLOTS = RACK_SIZE + 1
RACK_BITS = (1 << SLOTS) - 1
MELDS = (63 - SLOTS) // PARTS
"""Melds past this many share their bits with earlier ones."""

# Pieces are filed under their lowest rack tile, or on one of two further shelves.
OPENING = SLOTS
TABLE_ONLY = SLOTS + 1
SHELF_SIZE = 256
USES, OUTS = 0, 1

LONGEST = 5
"""A longer run can be cut into shorter ones, so it only matters as an opening."""
SOURCES = 4
"""At most this many ways to get one face, or a joker, are considered."""

SHAPE_TILES = np.array([[*shape, *[0] * (HIGHEST - len(shape))] for shape in SHAPES])
SHAPE_SIZE = np.array([len(shape) for shape in SHAPES])
SHAPE_VALUE = np.array([sum(tile.number for tile in shape) for shape in SHAPES])


@jit.part
def find_pieces(rack: bytes, table: bytes, opening: int) -> Ints:
    """Shelves of pieces, each with its length in row 0. `table` holds the table's offers.

    `opening` is what one meld must be worth to open, or 0 if the player has opened.
    """
    shelves = np.empty((TABLE_ONLY + 1, SHELF_SIZE, 2), np.int64)
    shelves[:, 0, 0] = 0
    own = np.zeros((CODES, SOURCES + 1), np.int64)
    for slot in range(len(rack)):
        _add_source(own, rack[slot], 1 << slot)
        if rack[slot] == WILD:
            _shelve(shelves, slot, 1 << slot, 0)
    sources, wild_outs = _with_table(own, table)

    partial = np.empty((SHELF_SIZE, 2), np.int64)
    short = np.empty(2, np.int64)
    meld = 0
    for at in range(0, len(table), OFFER_BYTES):
        kind, short[0], short[1] = table[at], table[at + 1], table[at + 2]
        if kind == NEXT_MELD:
            meld += 1
        elif kind in (ADD, SWAP):
            for size in range(1, 3 if short[1] else 2):
                parts = _part_bits(meld, table[at + 3])
                _fill(shelves, partial, short, size, sources, parts, wild_outs, False)
    for shape in range(len(SHAPE_SIZE)):
        tiles, size, value = SHAPE_TILES[shape], SHAPE_SIZE[shape], SHAPE_VALUE[shape]
        if size <= LONGEST:
            _fill(shelves, partial, tiles, size, sources if size == 3 else own, 0, wild_outs, False)
        if 0 < opening <= value and (size <= LONGEST or value - tiles[0] % 16 < opening):
            _fill(shelves, partial, tiles, size, own, 0, FACE[WILD], True)
    return shelves


@jit.part
def _part_bits(meld: int, parts: int) -> int:
    return parts << (SLOTS + PARTS * (meld % MELDS))


@jit.lean
def _add_source(sources: Ints, tile: int, uses: int) -> None:
    if sources[tile, 0] < SOURCES:
        sources[tile, 0] += 1
        sources[tile, sources[tile, 0]] = uses


@jit.part
def _with_table(own: Ints, table: bytes) -> tuple[Ints, int]:
    """Where each face can come from, and the draws that are as good as a joker."""
    sources, wild_outs, meld = own.copy(), FACE[WILD], 0
    for at in range(0, len(table), OFFER_BYTES):
        kind, tile, parts = table[at], int(table[at + 1]), _part_bits(meld, table[at + 3])
        if kind == NEXT_MELD:
            meld += 1
        elif kind == SPARE:
            _add_source(sources, tile, parts)
        elif kind == SWAP:
            wild_outs |= FACE[tile]
            if own[tile, 0]:
                _add_source(sources, WILD, parts | own[tile, 1])
    return sources, wild_outs


@jit.lean
def _fill(
    shelves: Ints,
    partial: Ints,
    tiles: Ints,
    size: int,
    sources: Ints,
    parts: int,
    wild_outs: int,
    opening: bool,
) -> None:
    """Shelve each way to gather the first `size` of `tiles`, with at most one still to be drawn."""
    lacking = 0
    for place in range(size):
        lacking += sources[tiles[place], 0] == 0
    if lacking > sources[WILD, 0] + 1:
        return
    partial[0, USES], partial[0, OUTS] = parts, 0
    start, end = 0, 1
    for place in range(size):
        tile, stop = tiles[place], end
        # A joker on the end of a meld that is whole without it is a piece by itself.
        wild = opening or size <= 3 or (0 < place < size - 1 and tiles[1] == tiles[0] + 1)
        real = sources[tile, 0]
        for index in range(start, stop):
            uses, outs = partial[index, USES], partial[index, OUTS]
            for way in range(real + (sources[WILD, 0] if wild else 0)):
                source = sources[tile, way + 1] if way < real else sources[WILD, way - real + 1]
                if not uses & source and end < SHELF_SIZE:
                    partial[end, USES], partial[end, OUTS] = uses | source, outs
                    end += 1
            if not outs and end < SHELF_SIZE:
                partial[end, USES], partial[end, OUTS] = uses, FACE[tile] | wild_outs
                end += 1
        start = stop
    for index in range(start, end):
        uses, outs = partial[index, USES], partial[index, OUTS]
        if outs:
            # Waiting pieces lay no claim to the table, which may well change before they are whole.
            uses &= RACK_BITS
        if uses & RACK_BITS:
            _shelve(shelves, OPENING if opening else lowest(uses), uses, outs)
        elif outs:
            _shelve(shelves, TABLE_ONLY, 0, outs)


@jit.lean
def _shelve(shelves: Ints, shelf: int, uses: int, outs: int) -> None:
    """Add a piece, unless one with the same rack tiles needs no more of the table."""
    count = shelves[shelf, 0, 0]
    for row in range(1, count + 1):
        other = shelves[shelf, row, USES]
        alike = not (other ^ uses) & RACK_BITS and (shelves[shelf, row, OUTS] == 0) == (outs == 0)
        if alike and not other & ~uses:
            shelves[shelf, row, OUTS] |= outs
            return
    if count + 1 < SHELF_SIZE:
        shelves[shelf, 0, 0] = count + 1
        shelves[shelf, count + 1, USES], shelves[shelf, count + 1, OUTS] = uses, outs
