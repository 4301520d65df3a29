"""From the choices of the best play back to its melds."""

from ...rules.shapes import LONGEST_GROUP, LONGEST_RUN, SHORTEST_MELD
from ..jit import part
from ..tile_codes import (
    CODES,
    COLOUR_STRIDE,
    COLOURS,
    HIGHEST,
    JOKER,
    bit_count,
    code_of,
    number_of,
)
from .bits import count_at, tally_of
from .held_ones import free_ones, surplus_after_ones
from .transitions import extended_runs
from .workspace import (
    AFTER_13,
    CHOOSE_SUCCESSOR,
    CLOSE_GROUPS,
    END_OF_ROW,
    GROUP,
    HOLD_ONES,
    SHARE_TILES,
    Decision,
    Node,
    OldMeld,
    Row,
    Workspace,
)


@part
def rebuild(ws: Workspace) -> None:
    """Turn `ws.path`, which leads from the finish back to the root, into `ws.rows`."""
    ws.row_count = grouped = 0
    for index in range(ws.path_size - 1, 0, -1):
        before, after = ws.path[index], ws.path[index - 1]
        decision = ws.decisions[before.decision]
        if decision.kind == SHARE_TILES:
            _grow_runs(ws, before, after, decision.subject, decision.number)
            grouped += tally_of(after.to_groups, decision.subject)  # Indexed by colour here.
        elif decision.kind == CLOSE_GROUPS:
            _deal_groups(ws, decision.number, grouped, after.to_groups)
            grouped = 0
        elif decision.kind != HOLD_ONES and after.successor >= 0:
            _add_chosen(ws, before, after, decision)
    finished = ws.path[0]
    if ws.last_place == AFTER_13:
        _lay_held_ones(ws, finished)
    _cut_long_tails(ws)
    _place_spare_jokers(ws, finished.jokers)


@part
def _add_row(ws: Workspace, colour: int, start: int, size: int, mask: int) -> Row:
    row = ws.rows[ws.row_count]
    ws.row_count += 1
    row.colour, row.start, row.size, row.mask = colour, start, size, mask
    row.successor_start = row.successor_end = 0
    row.sealed, row.place = False, ws.old_count
    return row


@part
def _add_chosen(ws: Workspace, before: Node, after: Node, decision: Decision) -> None:
    """Add the row of a successor or an opening meld."""
    chosen = ws.successors[after.successor]
    row = _add_row(ws, chosen.colour, decision.number, chosen.size, chosen.mask)
    row.sealed = chosen.sealed
    if decision.kind == CHOOSE_SUCCESSOR:
        row.successor_start, row.successor_end = row.start, row.start + row.size
        row.place = decision.subject
    elif row.colour != GROUP:  # Jokers took the places of the tiles that had run out.
        jokers = after.reserved_jokers[row.colour] - before.reserved_jokers[row.colour]
        for number in range(row.start, row.start + row.size):
            row.mask &= ~(count_at(jokers, number) << code_of(row.colour, number))


@part
def _is_open(row: Row, colour: int, number: int) -> bool:
    """Whether a row is a run that this tile could go on."""
    reaches = row.colour == colour and row.start + row.size == number
    return reaches and row.size > 0 and not row.sealed


@part
def _grow_runs(ws: Workspace, before: Node, after: Node, colour: int, number: int) -> None:
    """Repeat on real rows what `share_tiles` did to the counts of open runs."""
    if not after.to_runs and not before.starting[colour]:
        return
    bit = 1 << code_of(colour, number)
    ones, longer = extended_runs(before, colour, after.to_runs, after.cuts)
    twos = min(longer, before.runs_of_2[colour])
    longs, jokers = longer - twos, after.run_jokers
    for index in range(ws.row_count):
        row = ws.rows[index]
        if not _is_open(row, colour, number):
            continue
        if row.size == 1 and ones:
            ones -= 1
        elif row.size == 2 and twos:
            twos -= 1
        elif row.size >= SHORTEST_MELD and longs:
            longs -= 1
        else:
            if row.size < SHORTEST_MELD:
                _join_stretch(ws, row, number)
            continue
        row.size += 1
        row.mask |= 0 if jokers > 0 else bit
        jokers -= 1
    for _ in range(after.runs_of_1[colour]):
        _add_row(ws, colour, number, 1, bit)


@part
def _join_stretch(ws: Workspace, short: Row, number: int) -> None:
    """Put a short run in front of a stretch that starts at `number`, and leave its row empty."""
    for index in range(ws.row_count):
        row = ws.rows[index]
        starts_here = row.colour == short.colour and row.start == row.successor_start == number
        if starts_here and not row.sealed:
            row.start = short.start
            row.size += short.size
            row.mask |= short.mask
            short.size = 0
            return


@part
def _deal_groups(ws: Workspace, number: int, grouped: int, groups: int) -> None:
    """Deal the tiles round, so that the groups are even in size and repeat no colour."""
    first, dealt = ws.row_count, 0
    for _ in range(groups):
        _add_row(ws, GROUP, number, SHORTEST_MELD, 0)
    for colour in range(COLOURS):
        for _ in range(count_at(grouped, colour)):
            row = ws.rows[first + dealt % groups]
            row.mask |= 1 << code_of(colour, number)
            row.size = max(SHORTEST_MELD, dealt // groups + 1)
            dealt += 1


@part
def _lay_held_ones(ws: Workspace, finished: Node) -> None:
    """Lay each 1 on a short run, or else on a long one, or else alone."""
    one_stays_alone = surplus_after_ones(ws, finished)[1]
    for colour in range(COLOURS):
        bit, ones = 1 << code_of(colour, AFTER_13), free_ones(ws, finished, colour)[0]
        for longest in (SHORTEST_MELD - 1, LONGEST_RUN):
            for index in range(ws.row_count):
                row = ws.rows[index]
                fits = row.size <= longest and _is_open(row, colour, AFTER_13)
                if fits and ones > one_stays_alone:
                    row.size, row.mask, ones = row.size + 1, row.mask | bit, ones - 1
        for _ in range(ones):
            _add_row(ws, colour, AFTER_13, 1, bit)
            one_stays_alone = False


@part
def _cut_long_tails(ws: Workspace) -> None:
    """Where a run goes on past an old meld for three tiles or more, lay those as a new run."""
    for index in range(ws.row_count):
        row = ws.rows[index]
        if row.colour != GROUP and row.successor_end:
            size = row.start + row.size - row.successor_end
            tail = row.mask & -1 << code_of(row.colour, row.successor_end)
            if size >= SHORTEST_MELD and tail:
                _add_row(ws, row.colour, row.successor_end, size, tail)
                row.size -= size
                row.mask -= tail


@part
def _place_spare_jokers(ws: Workspace, spare: int) -> None:
    """The sweep only counted the free places for the jokers left over. This fills them."""
    for index in range(ws.row_count):
        row = ws.rows[index]
        if 0 < row.size < SHORTEST_MELD:  # It could go no further, so its jokers go in front.
            spare -= SHORTEST_MELD - row.size
            row.start, row.size = row.start + row.size - SHORTEST_MELD, SHORTEST_MELD
    # A run gets a 14th tile, and is cut, only if there is no other room.
    for longest_run in range(LONGEST_RUN, ws.last_place + 1):
        for index in range(ws.row_count):
            row = ws.rows[index]
            longest = LONGEST_GROUP if row.colour == GROUP else longest_run
            while spare and 0 < row.size < longest and not row.sealed:
                if row.colour != GROUP and row.start > 1 and row.start + row.size > HIGHEST:
                    row.start -= 1
                row.size += 1
                spare -= 1
            if row.size > LONGEST_RUN:
                _cut_overlong(ws, row)


@part
def _cut_overlong(ws: Workspace, row: Row) -> None:
    """Make two melds of a run that has both places of the 1, and leave its successor in one."""
    start, end = max(1, row.successor_start), row.successor_end or AFTER_13 // 2 + 1
    before, after = start - 1, AFTER_13 + 1 - end
    head = row.mask & (1 << code_of(row.colour, start)) - 1
    tail = row.mask & -1 << code_of(row.colour, end)
    if tail and after >= SHORTEST_MELD:
        head = before = 0
    elif head and before >= SHORTEST_MELD:
        tail = after = 0
    # Otherwise one end has only jokers. They join the tile or two from the other end.
    size = before + after
    _add_row(ws, row.colour, 1 if head else AFTER_13 + 1 - size, size, head | tail)
    row.start, row.size, row.mask = 1 + before, row.size - size, row.mask - (head | tail)


@part
def write_answer(ws: Workspace, tidy: bool) -> None:
    """Write the melds and then the rack tiles laid, as tile codes with END_OF_ROW between.

    In a `tidy` answer, an old meld that has not changed is only one byte: its place on the table.
    """
    for tile in range(CODES):
        ws.laid[tile] = ws.rack[tile] - ws.count[tile]
    ws.answer_size = 0
    for place in range(ws.old_count + 1):
        for index in range(ws.row_count):
            if ws.rows[index].place == place and ws.rows[index].size:
                start = ws.answer_size
                _write_row(ws, ws.rows[index])
                if tidy and place < ws.old_count and _is_unchanged(ws.olds[place], ws.rows[index]):
                    ws.answer_size = start
                    _write(ws, place)
                _write(ws, END_OF_ROW)
    for tile in range(CODES):
        for _ in range(ws.laid[tile]):
            _write(ws, tile)


@part
def _is_unchanged(old: OldMeld, row: Row) -> bool:
    places = 0 if row.colour == GROUP else (1 << row.size) - 1 << code_of(row.colour, row.start)
    same_tiles = not row.mask & ~old.own and bit_count(row.mask) == old.size - old.jokers
    return same_tiles and row.size == old.size and places == old.places


@part
def _write_row(ws: Workspace, row: Row) -> None:
    jokers = row.size - bit_count(row.mask)
    # A group with one numbered tile would read as a run if its jokers came last.
    leading = jokers if row.size - jokers == 1 else 0
    if row.start == 1 and ws.last_place == AFTER_13:  # So would a 1 that came after two of them.
        leading = min(leading, 1)
    ws.laid[JOKER] += jokers
    if row.colour == GROUP:
        first, end, stride = row.start, JOKER, COLOUR_STRIDE
    else:
        first = code_of(row.colour, row.start)
        end, stride, leading = first + row.size, 1, 0
    for _ in range(leading):
        _write(ws, JOKER)
    for tile in range(first, end, stride):
        if row.mask >> tile & 1:
            code = tile - HIGHEST * (number_of(tile) == AFTER_13)
            _write(ws, code)
            ws.laid[code] += 1
        elif row.colour != GROUP:
            _write(ws, JOKER)
    for _ in range(jokers - leading if row.colour == GROUP else 0):
        _write(ws, JOKER)


@part
def _write(ws: Workspace, code: int) -> None:
    ws.answer[ws.answer_size] = code
    ws.answer_size += 1
