"""The total weight of a rack's routes, by the forward-backward algorithm.

A *node* is the tiles still to be dealt with. An *edge* lays their lowest face in a piece, or else
lays what fits of it alone and throws the rest. A path to the node of no tiles is a route if it has
an opening meld, and throws as many tiles as its pieces lack, or one more where a discard is due.
So each node has a sum for each *balance* (tiles thrown less tiles lacking), opened or not.
"""

from collections.abc import Callable
from math import exp
from typing import Annotated, cast

import numpy as np

from ....solver import jit
from ....solver.structs import Array, Bool, Float32, Int64, Struct
from ....solver.tile_codes import lowest_bit
from ..face_sets import Unseen, draw_chance
from ..rack_search.placements import SLOTS
from .pieces import MAX_PIECES, NO_TILES, TALLY_BITS, Pieces

HORIZONS = np.array([0.1, 1, 3, 8, 1, 4, 3, 8])
POWERS = np.array([1, 1, 1, 1, 0.6, 0.6, 1.7, 3])
SCALES = len(HORIZONS)
"""Every sum is worked out on these scales at once. On each, a piece weighs the chance that it is
completed within so many draws, to that power. A short horizon favours the routes that lack fewest
tiles, and a high power the few likeliest."""
FIT_SHARE = 0.6
"""Two steps may each draw a tile that fits the table, so each has about half the chance."""
BALANCES, EVEN = 12, 5
"""How many balances are kept, and which of them is 0."""
BLOCK, MARGIN = BALANCES * SCALES, 4 * SCALES
"""A node's sums are two blocks between margins of zeros, so that a shifted block can be read."""
UNOPENED, OPENED, SUMS = MARGIN, 2 * MARGIN + BLOCK, 3 * MARGIN + 2 * BLOCK
MAX_NODES, MAX_EDGES, BUCKETS = 1 << 11, 1 << 15, 1 << 12
"""Routes that need more are left out. Only a dense rack with several jokers comes near."""
_unsigned = cast(Callable[[int], int], np.uint64)
_COUNT = (1 << TALLY_BITS) - 1
_TOP_BITS = sum(1 << TALLY_BITS * place + TALLY_BITS - 1 for place in range(SLOTS))
_ALONE = (SLOTS + 1) * MAX_PIECES
_FIT = _ALONE + 1
"""After the pieces' weights come those of 1, and of drawing a tile that fits the table."""


class Weights(Struct):
    block: Annotated[Array[Float32], BLOCK]
    """A weight for each scale, repeated for each balance."""


class Node(Struct):
    tally: Int64
    tiles: Int64
    bucket: Int64
    before: Annotated[Array[Float32], SUMS]
    after: Annotated[Array[Float32], SUMS]


class Edge(Struct):
    start: Int64
    end: Int64
    weights: Int64
    balance: Int64
    """Above 0 just if it throws tiles."""
    opens: Bool


class RouteSearch(Struct):
    pieces: Pieces
    totals: Annotated[Array[Float32], (SLOTS + 1) * SCALES]
    """For each scale: by the place of the face that is discarded, or under NO_TILES for none."""
    # The rest is scratch space.
    node_count: Int64
    edge_count: Int64
    nodes: Annotated[Array[Node], MAX_NODES]
    edges: Annotated[Array[Edge], MAX_EDGES]
    weights: Annotated[Array[Weights], _FIT + 1]
    buckets: Annotated[Array[Int64], BUCKETS]


@jit.lean
def sum_routes(search: RouteSearch, size: int, unseen: Unseen, opened: bool, throw: bool) -> None:
    """Fill in `totals` for a rack of `size` tiles, whose `pieces` are listed."""
    pieces = search.pieces
    for place in range(SLOTS + 1):
        for index in range(pieces.by_place[place].count):
            piece = pieces.by_place[place].items[index]
            chance = draw_chance(piece.outs, unseen) if piece.lacking == 1 else piece.chance
            _weigh(search, place * MAX_PIECES + index, chance, piece.lacking)
    _weigh(search, _ALONE, 1.0, 0)
    _build(search, size, unseen)

    first = OPENED if opened else UNOPENED
    for scale in range(SCALES):
        search.nodes[1].before[first + EVEN * SCALES + scale] = 1
        search.nodes[0].after[OPENED + (EVEN + throw) * SCALES + scale] = 1
    for index in range((SLOTS + 1) * SCALES):
        search.totals[index] = 0
    for step in range(search.edge_count * (1 + throw)):
        forward = step < search.edge_count
        edge = search.edges[step if forward else 2 * search.edge_count - 1 - step]
        start, end = search.nodes[edge.start], search.nodes[edge.end]
        weights, shift = search.weights[edge.weights].block, edge.balance * SCALES
        for old in range(first, SUMS, OPENED - UNOPENED):
            new = OPENED if edge.opens else old
            if forward:
                _add_block(end.before, new, start.before, old - shift, weights)
                continue
            _add_block(start.after, old, end.after, new + shift, weights)
            if shift > 0:
                at = lowest_bit(start.tally) // TALLY_BITS * SCALES
                for index in range(BLOCK):
                    through = start.before[old + index] * end.after[old + shift + index]
                    search.totals[at + index % SCALES] += through
    for scale in range(SCALES):
        total = search.nodes[0].before[OPENED + EVEN * SCALES + scale]
        search.totals[NO_TILES * SCALES + scale] = total


@jit.lean
def _weigh(search: RouteSearch, index: int, chance: float, lacking: int) -> None:
    block = search.weights[index].block
    for scale in range(SCALES):
        expected = chance * HORIZONS[scale] ** lacking
        weight = (1 - exp(-expected)) ** POWERS[scale] if lacking else 1.0
        for at in range(scale, BLOCK, SCALES):
            block[at] = weight


@jit.lean
def _add_block(
    sums: Array[Float32], at: int, other: Array[Float32], start: int, weights: Array[Float32]
) -> None:
    for index in range(BLOCK):  # Numba vectorises this only if no index can be negative.
        sums[_unsigned(at + index)] += other[_unsigned(start + index)] * weights[index]


@jit.lean
def _build(search: RouteSearch, size: int, unseen: Unseen) -> None:
    """List the edges so that those into a node come before those out of it."""
    pieces = search.pieces
    for index in range(search.node_count):
        search.buckets[search.nodes[index].bucket] = 0
    search.node_count = search.edge_count = 0
    _node(search, 0, 0)
    # Before the rack's own tiles come three steps, each of which may add a piece that is drawn
    # whole: a meld, and twice a tile that fits the table. Their nodes have negative tallies.
    last, whole = _node(search, -1, 0), pieces.by_place[NO_TILES]
    _weigh(search, _FIT, draw_chance(pieces.fits, unseen) * FIT_SHARE, 1)
    for step in range(3):
        node = _node(search, pieces.rack, size) if step == 2 else _node(search, -2 - step, 0)
        _edge(search, last, node, _ALONE, 0, False)
        if step:
            _edge(search, last, node, _FIT, -1, False)
        for index in range(0 if step else whole.count):
            piece = whole.items[index]
            _edge(search, last, node, NO_TILES * MAX_PIECES + index, -piece.lacking, piece.opens)
        last = node

    for tiles in range(size, 0, -1):
        for start in range(search.node_count):
            if search.nodes[start].tiles != tiles:
                continue
            tally = search.nodes[start].tally
            place = lowest_bit(tally) // TALLY_BITS
            copies = tally >> TALLY_BITS * place & _COUNT
            end = _node(search, tally - (copies << TALLY_BITS * place), tiles - copies)
            for laid in range(min(copies, pieces.room[place]) + 1):
                _edge(search, start, end, _ALONE, copies - laid, False)
            for index in range(pieces.by_place[place].count):
                piece = pieces.by_place[place].items[index]
                if (tally | _TOP_BITS) - piece.tally & _TOP_BITS == _TOP_BITS:
                    # A tally's counts add up to its remainder by 15, as decimal digits do by 9.
                    end = _node(search, tally - piece.tally, tiles - piece.tally % _COUNT)
                    weights = place * MAX_PIECES + index
                    _edge(search, start, end, weights, -piece.lacking, piece.opens)


@jit.lean
def _node(search: RouteSearch, tally: int, tiles: int) -> int:
    """The index of this tally's node, which is made if need be, or -1 if there is no room."""
    bucket = tally * 0x2545F4914F6CDD1D >> 48 & BUCKETS - 1
    while search.buckets[bucket] and search.nodes[search.buckets[bucket] - 1].tally != tally:
        bucket = bucket + 1 & BUCKETS - 1
    if not search.buckets[bucket] and search.node_count < MAX_NODES:
        node = search.nodes[search.node_count]
        node.tally, node.tiles, node.bucket = tally, tiles, bucket
        for index in range(SUMS):
            node.before[index] = node.after[index] = 0
        search.node_count += 1
        search.buckets[bucket] = search.node_count
    return search.buckets[bucket] - 1


@jit.lean
def _edge(
    search: RouteSearch, start: int, end: int, weights: int, balance: int, opens: bool
) -> None:
    if end >= 0 and search.edge_count < MAX_EDGES:
        edge = search.edges[search.edge_count]
        edge.start, edge.end, edge.weights = start, end, weights
        edge.balance, edge.opens = balance, opens
        search.edge_count += 1
