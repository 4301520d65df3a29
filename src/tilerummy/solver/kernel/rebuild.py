"""From the choices of the best play back to its melds."""

from ...rules.shapes import LONGEST_GROUP, LONGEST_RUN, SHORTEST_MELD
from ..jit import part
from ..tile_codes import CODES, COLOUR_STRIDE, COLOURS, HIGHEST, JOKER, bit_count, code_of
from .bits import count_at, tally_of
from .transitions import extended_runs
from .workspace import CHOOSE_SUCCESSOR, END_OF_ROW, GROUP, SHARE_TILES, Node, Row, Workspace


@part
def rebuild(ws: Workspace) -> None:
    """Turn `ws.path` into `ws.rows`."""
    ws.row_count = grouped = 0
    for index in range(ws.decision_count - 1):
        decision, after = ws.decisions[index], ws.path[index + 1]
        if decision.kind == SHARE_TILES:
            _grow_runs(ws, ws.path[index], after, decision.subject, decision.number)
            grouped += tally_of(after.to_groups, decision.subject)  # Indexed by colour here.
        elif decision.kind != CHOOSE_SUCCESSOR:
            _deal_groups(ws, decision.number, grouped, after.to_groups)
            grouped = 0
        elif after.successor >= 0:
            successor = ws.successors[after.successor]
            row = _add_row(ws, successor.colour, decision.number, successor.size, successor.mask)
            row.successor_end, row.place = decision.number + successor.size, decision.subject
    _cut_long_tails(ws)
    _place_spare_jokers(ws)


@part
def _add_row(ws: Workspace, colour: int, start: int, size: int, mask: int) -> Row:
    row = ws.rows[ws.row_count]
    ws.row_count += 1
    row.colour, row.start, row.size, row.mask = colour, start, size, mask
    row.successor_end, row.place = 0, ws.old_count
    return row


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
        if row.colour != colour or row.start + row.size != number or not row.size:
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
        if row.colour == short.colour and row.start == number and row.successor_end:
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
def _place_spare_jokers(ws: Workspace) -> None:
    """The sweep only counted the free places for the jokers left over. This fills them."""
    spare = ws.path[ws.decision_count - 1].jokers
    for index in range(ws.row_count):
        row = ws.rows[index]
        if 0 < row.size < SHORTEST_MELD:  # It stopped at 13, so its jokers go in front.
            spare -= SHORTEST_MELD - row.size
            row.start, row.size = HIGHEST + 1 - SHORTEST_MELD, SHORTEST_MELD
    for index in range(ws.row_count):
        row = ws.rows[index]
        while spare and 0 < row.size < (LONGEST_GROUP if row.colour == GROUP else LONGEST_RUN):
            spare -= 1
            row.size += 1
            if row.colour != GROUP:
                row.start = min(row.start, HIGHEST + 1 - row.size)


@part
def write_answer(ws: Workspace) -> None:
    """Write the melds and then the rack tiles laid, as tile codes with END_OF_ROW between."""
    for tile in range(CODES):
        ws.laid[tile] = ws.rack[tile] - ws.count[tile]
    ws.answer_size = 0
    for place in range(ws.old_count + 1):
        for index in range(ws.row_count):
            if ws.rows[index].place == place and ws.rows[index].size:
                _write_row(ws, ws.rows[index])
    for tile in range(CODES):
        for _ in range(ws.laid[tile]):
            _write(ws, tile)


@part
def _write_row(ws: Workspace, row: Row) -> None:
    jokers = row.size - bit_count(row.mask)
    # A group with one numbered tile would read as a run if its jokers came last.
    leading = jokers if row.size - jokers == 1 else 0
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
            _write(ws, tile)
            ws.laid[tile] += 1
        elif row.colour != GROUP:
            _write(ws, JOKER)
    for _ in range(jokers - leading if row.colour == GROUP else 0):
        _write(ws, JOKER)
    _write(ws, END_OF_ROW)


@part
def _write(ws: Workspace, code: int) -> None:
    ws.answer[ws.answer_size] = code
    ws.answer_size += 1
