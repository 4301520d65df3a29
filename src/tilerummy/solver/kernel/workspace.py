"""The kernel's data. It all lives in one structure of fixed size, so a search allocates nothing."""

from typing import Annotated

from ...rules.options import LARGEST_SET
from ...rules.shapes import SHORTEST_MELD
from ..structs import Array, Bool, Int8, Int16, Int32, Int64, Struct, UInt8
from ..tile_codes import CODES, COLOURS, HIGHEST

END_OF_ROW = 255
GROUP = -1
"""Stands in place of a run's colour."""
CHOOSE_SUCCESSOR, CHOOSE_OPENING, HOLD_ONES, SHARE_TILES, CLOSE_GROUPS, FINISH = range(6)
KEEP_THREE, LOCKED_JOKERS, ONE_AFTER_13, OPENING_SUM, OPENING_JOKERS = 1, 2, 4, 8, 16
"""The options that the kernel knows, one bit each."""
AFTER_13 = HIGHEST + 1
"""The place of a 1 that ends a run. Masks and tallies have it as if it were a number."""

# A play costs WEIGHT_UNIT for each unit of weight that it leaves on the rack. Tidying adds BROKEN
# for each old meld that is not whole, and SHIFTED for a whole one whose jokers change meaning.
# Those two never add up to a WEIGHT_UNIT, so they only break ties.
SHIFTED, BROKEN, WEIGHT_UNIT = 1, 8, 1024
INFINITE = 1 << 50
ALL_POINTS = 127
"""More than any opening needs."""

MAX_COPIES, MAX_JOKERS = LARGEST_SET.copies, LARGEST_SET.jokers
MAX_MELDS = LARGEST_SET.tiles // SHORTEST_MELD
MAX_SUCCESSORS = (1 << 15) - 1
MAX_DECISIONS = HIGHEST * 2 * MAX_MELDS
# The stack holds the children of one node for each decision: one for each successor, and one to
# wait. Copies can be shared out in 10 ways, each with 5 counts of jokers and 8 of runs to cut.
# Each of up to 20 opening melds puts its decision's choices, fewer than 200, on the stack again.
MAX_NODES = MAX_SUCCESSORS + 2 * MAX_DECISIONS + COLOURS * HIGHEST * 10 * 5 * 8 + 20 * 200
MEMO_SLOTS = 1 << 11
"""For each number. Scanning more entries would take longer than proving them again."""

ByCode = Annotated[Array[Int8], CODES]
ByColour = Annotated[Array[Int8], COLOURS]
ByNumber = Annotated[Array[Int64], HIGHEST + 1]
Tallies = Annotated[Array[Int64], COLOURS]


class OldMeld(Struct):
    """A meld that was on the table at the start of the turn."""

    # In these two masks a 1 has both its places, as it counts at either end of a run.
    own: Int64  # Its numbered tiles,
    stands_for: Int64  # and the tiles that count in place of its jokers.
    places: Int64  # The mask of the places that a run covers.
    fixed: Int64  # The mask of the tiles that can never leave a group.
    jokers: Int8
    size: Int8
    is_group: Bool
    locked: Bool  # Whether its successor must be all of it, in the same places.
    needs_successor: Bool  # By the rules. Any other meld gets one only for tidiness.
    misreads: Bool  # Whether it is a locked run that one more joker would turn into a group.
    lead_in: Int8  # A successor may begin with unrelated tiles at numbers below this.


class Successor(Struct):
    """One way for an old meld to live on: a group, or a stretch that some run must contain.

    A meld that could open has the same form.
    """

    mask: Int64  # Its numbered tiles.
    tile_tally: Int64  # For a stretch, the numbers at which it has a numbered tile,
    joker_tally: Int64  # and those at which it has a joker.
    colour: Int8  # Or GROUP.
    size: Int8
    jokers: Int8
    cost: Int8
    points: Int8  # Toward the opening.
    sealed: Bool  # Whether it is a whole meld, to which nothing may be added.


class Decision(Struct):
    """One question of the sweep. Every play answers the same questions in the same order."""

    kind: Int8
    number: Int8
    subject: Int8  # The old meld or the colour to decide on.
    starts_number: Bool  # Whether it is the first decision at its number.
    last_chance: Bool  # Whether the old meld has no later decision.
    first_successor: Int32  # The range of successors to choose from.
    end_successor: Int32
    waiting_cost: Int64  # For taking none of them.


class Node(Struct):
    """All that the rest of the sweep needs to know about the choices so far."""

    cost: Int64  # Of the choices so far.
    lower_bound: Int64  # No play through this node costs less.
    children_bound: Int64  # The least lower bound among the children that are done.
    pending: Int64  # The old melds that have no successor yet, one bit each.
    reserved_tiles: Tallies  # What the chosen stretches need from here on: numbered tiles,
    reserved_jokers: Tallies  # and jokers.
    sealed_ends: Tallies  # Where the sealed stretches end.
    rack_used: Tallies  # The rack tiles that opening melds have taken, from here on.
    ones: Int32  # The facts about how many 1s are held,
    relies_on: Int32  # and those of them without which `lower_bound` may not hold.
    needed: Int8  # The points that the opening still lacks.
    slack: Int8  # With so many fewer needed, `lower_bound` would still hold.
    opening_jokers: Int8  # In the opening melds so far.
    runs_of_1: ByColour  # Open runs, outside any stretch, that have one tile so far,
    runs_of_2: ByColour  # two tiles,
    long_runs: ByColour  # or enough to stop.
    starting: ByColour  # Chosen stretches that start at this number.
    taken: ByColour  # Tiles of this number in the groups chosen as successors, or held.
    jokers: Int8  # Neither laid nor reserved.
    jokers_in_reserve: Int8  # The total of `reserved_jokers`.
    owed: Int8  # The jokers that short runs will lack tiles for, in the colours shared so far.
    surplus: Int8  # The jokers not yet laid, less the free places on finished melds; at least 0.
    grouped: Int8  # Tiles of this number set aside for new groups,
    groups: Int8  # and how many groups they need.
    starts_number: Bool  # Whether no choice has been made at its number.
    relaxed: Bool  # Whether it has open runs that no real tiles may stand behind.
    expanded: Bool  # Whether its children have been pushed.
    decision: Int16  # The next to make.
    parent: Int32
    probe: Int32  # The root of the probe that it is part of, or 0.
    # The choice that led here, for rebuilding the melds.
    successor: Int16  # Or -1.
    to_groups: Int8  # Tiles; after CLOSE_GROUPS, the groups made.
    to_runs: Int8  # Tiles and jokers.
    run_jokers: Int8
    cuts: Int8  # Long runs that stop although there is a tile for them.


class MemoEntry(Struct):
    """A lower bound on the cost still to come, with the reservations of the node that proved it."""

    to_come: Int64
    relies_on: Int32
    needed: Int8  # It holds for nodes whose opening lacks at least so many points.
    reserved_tiles: Tallies
    reserved_jokers: Tallies
    sealed_ends: Tallies
    rack_used: Tallies


class Row(Struct):
    """A meld of the answer. Jokers fill the places that `mask` does not."""

    mask: Int64
    colour: Int8  # Or GROUP.
    start: Int8
    size: Int8
    successor_start: Int8  # The first number of the stretch that succeeds an old meld,
    successor_end: Int8  # and the number after its last. Both are 0 if there is none.
    sealed: Bool
    place: Int8  # That of the old meld that it succeeds, or the one after the last.


class Tuning(Struct):
    """Thresholds that change how the search goes, but never the cost that it finds."""

    first_try: Int64  # The work for a plain search,
    second_try: Int64  # for one that has the suffixes' bounds,
    suffix_try: Int64  # and for each suffix.
    small_rack: Int64  # The most tiles for which the first search does not deepen iteratively.
    memo_size: Int64  # Entries for each number: from 2 to MEMO_SLOTS.


class Workspace(Struct):
    # The position.
    last_place: Int64  # Of a run: 13, or AFTER_13.
    count: ByCode  # On the table and the rack together.
    rack: ByCode
    optional: ByCode  # The rack tiles that need not be laid.
    weight: Annotated[Array[Int64], CODES]
    rack_tallies: Tallies  # Of `rack`, with its 1s at both their places.
    stock: Tallies  # Of `count`, less the fixed tiles. At AFTER_13, the most 1s to hold.
    present: Int64  # The mask of `count`,
    replacements: Int64  # and of the tiles that count in place of some joker.
    ones_after_13: ByColour  # On the table.
    rack_size: Int64
    old_count: Int64
    olds: Annotated[Array[OldMeld], MAX_MELDS]
    options: Int64
    points_to_open: Int64  # Or 0 for a player who has opened.
    points_from: ByNumber  # The most that opening melds from each number on could be worth.
    # The cost of the stranded tiles from each number on. `look_ahead` reads up to 3 past the 13.
    stranded_from: Annotated[Array[Int64], HIGHEST + 4]
    # Old melds that take a joker, one bit each: to have a successor that they need at all,
    live_with_a_joker: Int64
    whole_with_a_joker: Int64  # and to have one that they want only for tidiness.
    # The search.
    tuning: Tuning
    work: Int64  # How many more nodes may be visited.
    spent: Int64  # How many have been.
    successor_count: Int64
    decision_count: Int64
    path_size: Int64
    memo_count: ByNumber
    suffix_bounds: Annotated[Array[Int64], MAX_JOKERS + 1]  # By the jokers left.
    until_probe: ByNumber  # How many more nodes must fail before the next probe,
    probe_gap: ByNumber  # and how many between probes.
    group_candidates: ByNumber  # The old melds whose successor may be a group of each number,
    run_candidates: Annotated[Array[Int64], CODES]  # or a stretch from each tile; one bit each.
    partial_masks: Annotated[Array[Int64], HIGHEST + 2]  # A stack of stretches being listed.
    partial_sizes: Annotated[Array[Int64], HIGHEST + 2]
    # The answer.
    row_count: Int64
    rows: Annotated[Array[Row], 2 * MAX_MELDS]
    laid: ByCode
    answer_size: Int64
    answer: Annotated[Array[UInt8], 2 * LARGEST_SET.tiles + MAX_MELDS]
    # The large arrays come last, so that all the above lies close together.
    roots: Annotated[Array[Node], 1]  # Numba copies a structure only from array to array.
    path: Annotated[Array[Node], MAX_DECISIONS]
    decisions: Annotated[Array[Decision], MAX_DECISIONS]
    successors: Annotated[Array[Successor], MAX_SUCCESSORS]
    nodes: Annotated[Array[Node], MAX_NODES]
    # What a scan reads of every entry is kept apart, so as to stay in the processor's cache.
    memo: Annotated[Array[MemoEntry], (HIGHEST + 1) * MEMO_SLOTS]
    memo_summaries: Annotated[Array[Int64], (HIGHEST + 1) * MEMO_SLOTS]
    memo_pending: Annotated[Array[Int64], (HIGHEST + 1) * MEMO_SLOTS]
