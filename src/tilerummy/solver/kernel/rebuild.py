"""From the decisions of the best play back to its melds."""

from ..jit import part
from .layout import (
    CHOOSE_CORE,
    COLOURS,
    END_OF_ROW,
    GROUP,
    HIGHEST,
    JOKER,
    SHARE_TILES,
    Record,
    at,
    bit_count,
)
from .moves import continued


@part
def rebuild(desk: Record) -> None:
    """Turn `desk.path` into `desk.rows`."""
    desk.row_count = grouped = 0
    for index in range(desk.step_count - 1):
        step, after = desk.steps[index], desk.path[index + 1]
        if step.kind == SHARE_TILES:
            _grow_runs(desk, desk.path[index], after, step.subject, step.number)
            grouped += after.to_groups << 4 * step.subject
        elif step.kind != CHOOSE_CORE:
            _deal_groups(desk, step.number, grouped, after.to_groups)
            grouped = 0
        elif after.core >= 0:
            core = desk.cores[after.core]
            row = _add_row(desk, core.colour, step.number, core.size, core.tiles)
            row.core_end, row.place = step.number + core.size, step.subject
    _cut_long_tails(desk)
    _place_spare_jokers(desk)


@part
def _add_row(desk: Record, colour: int, start: int, size: int, tiles: int) -> Record:
    row = desk.rows[desk.row_count]
    desk.row_count += 1
    row.colour, row.start, row.size, row.tiles = colour, start, size, tiles
    row.core_end, row.place = 0, desk.old_count
    return row


@part
def _grow_runs(desk: Record, before: Record, after: Record, colour: int, number: int) -> None:
    if not after.to_runs and not before.starting[colour]:
        return
    tile = 1 << 16 * colour + number
    ones, longer = continued(before, colour, after.to_runs, after.cuts)
    twos = min(longer, before.twos[colour])
    wholes, jokers = longer - twos, after.run_jokers
    for index in range(desk.row_count):
        row = desk.rows[index]
        if row.colour != colour or row.start + row.size != number or not row.size:
            continue
        if row.size == 1 and ones:
            ones -= 1
        elif row.size == 2 and twos:
            twos -= 1
        elif row.size > 2 and wholes:
            wholes -= 1
        else:
            if row.size < 3:
                _join_core(desk, row, number)
            continue
        row.size += 1
        row.tiles |= 0 if jokers > 0 else tile
        jokers -= 1
    for _ in range(after.ones[colour]):
        _add_row(desk, colour, number, 1, tile)


@part
def _join_core(desk: Record, short: Record, number: int) -> None:
    """Put a short run in front of a core that starts at `number`, and leave its row empty."""
    for index in range(desk.row_count):
        row = desk.rows[index]
        if row.colour == short.colour and row.start == number and row.core_end:
            row.start = short.start
            row.size += short.size
            row.tiles |= short.tiles
            short.size = 0
            return


@part
def _deal_groups(desk: Record, number: int, grouped: int, groups: int) -> None:
    """Deal the tiles round, so that the groups are even in size and repeat no colour."""
    first, dealt = desk.row_count, 0
    for _ in range(groups):
        _add_row(desk, GROUP, number, 3, 0)
    for colour in range(COLOURS):
        for _ in range(at(grouped, colour)):
            row = desk.rows[first + dealt % groups]
            row.tiles |= 1 << 16 * colour + number
            row.size = max(3, dealt // groups + 1)
            dealt += 1


@part
def _cut_long_tails(desk: Record) -> None:
    """What follows an old meld lies apart from it, if it can."""
    for index in range(desk.row_count):
        row = desk.rows[index]
        if row.colour != GROUP and row.core_end:
            size = row.start + row.size - row.core_end
            tail = row.tiles & -1 << 16 * row.colour + row.core_end
            if size >= 3 and tail:
                _add_row(desk, row.colour, row.core_end, size, tail)
                row.size -= size
                row.tiles -= tail


@part
def _place_spare_jokers(desk: Record) -> None:
    spare = desk.path[desk.step_count - 1].jokers
    for index in range(desk.row_count):
        row = desk.rows[index]
        if 0 < row.size < 3:  # It stopped at 13, so its jokers go in front.
            spare -= 3 - row.size
            row.start, row.size = HIGHEST - 2, 3
    for index in range(desk.row_count):
        row = desk.rows[index]
        while spare and 0 < row.size < (COLOURS if row.colour == GROUP else HIGHEST):
            spare -= 1
            row.size += 1
            if row.colour != GROUP:
                row.start = min(row.start, HIGHEST + 1 - row.size)


@part
def write_answer(desk: Record) -> None:
    """Write the melds and then the rack tiles laid, as tile codes with END_OF_ROW between."""
    for tile in range(JOKER + 1):
        desk.laid[tile] = desk.rack[tile] - desk.count[tile]
    desk.answer_size = 0
    for place in range(desk.old_count + 1):
        for index in range(desk.row_count):
            if desk.rows[index].place == place and desk.rows[index].size:
                _write_row(desk, desk.rows[index])
    for tile in range(JOKER + 1):
        for _ in range(desk.laid[tile]):
            _write(desk, tile)


@part
def _write_row(desk: Record, row: Record) -> None:
    jokers = row.size - bit_count(row.tiles)
    # A group with one numbered tile would read as a run if its jokers came last.
    leading = jokers if row.size - jokers == 1 else 0
    desk.laid[JOKER] += jokers
    if row.colour == GROUP:
        first, end, stride = row.start, JOKER, 16
    else:
        first = 16 * row.colour + row.start
        end, stride, leading = first + row.size, 1, 0
    for _ in range(leading):
        _write(desk, JOKER)
    for tile in range(first, end, stride):
        if row.tiles >> tile & 1:
            _write(desk, tile)
            desk.laid[tile] += 1
        elif row.colour != GROUP:
            _write(desk, JOKER)
    for _ in range(jokers - leading if row.colour == GROUP else 0):
        _write(desk, JOKER)
    _write(desk, END_OF_ROW)


@part
def _write(desk: Record, code: int) -> None:
    desk.answer[desk.answer_size] = code
    desk.answer_size += 1
