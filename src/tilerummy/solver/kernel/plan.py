"""Reading the position, and listing the sweep's decisions in order."""

from ..jit import part
from .cores import KEEP, ONE_OF_EACH_COLOUR, add_groups, add_stretches
from .layout import (
    BROKEN,
    CHOOSE_CORE,
    CLOSE_GROUPS,
    COLOURS,
    END_OF_ROW,
    FINISH,
    GROUP,
    HIGHEST,
    JOKER,
    MAX_COPIES,
    MAX_JOKERS,
    NEVER,
    SHARE_TILES,
    Record,
    bit_count,
)

_RACK, _REQUIRED = 0, 1


@part
def read_position(desk: Record, rows: bytes, keep_three: bool) -> bool:
    """Count the tiles of `rows`, and note the melds. False if no set has so many."""
    for tile in range(JOKER + 1):
        desk.count[tile] = desk.rack[tile] = desk.optional[tile] = 0
    for colour in range(COLOURS):
        desk.stock[colour] = 0
    desk.present = desk.replacements = desk.old_count = 0
    row = start = 0
    for end in range(len(rows)):
        tile = rows[end]
        if tile == END_OF_ROW:
            if row == _RACK:
                desk.rack_size = end
            elif row > _REQUIRED:
                _read_meld(desk, rows, start, end, keep_three)
            row, start = row + 1, end + 1
        elif row == _REQUIRED:
            desk.optional[tile] -= 1
        elif tile:
            desk.count[tile] += 1
            if desk.count[tile] > (MAX_JOKERS if tile == JOKER else MAX_COPIES):
                return False
            desk.rack[tile] += row == _RACK
            desk.optional[tile] += row == _RACK
            if tile != JOKER:
                desk.present |= 1 << tile
                desk.stock[tile >> 4] += 1 << 4 * (tile & 15)
    return True


@part
def _read_meld(desk: Record, rows: bytes, start: int, end: int, keep_three: bool) -> None:
    old = desk.olds[desk.old_count]
    desk.old_count += 1
    old.is_group = rows[start] == 0
    start += old.is_group
    old.size, old.own, places = end - start, 0, 0
    for index in range(start, end):
        tile = rows[index]
        if tile != JOKER:
            old.own |= 1 << tile
            run = (1 << old.size) - 1 << tile - (index - start)
            places = ONE_OF_EACH_COLOUR << (tile & 15) if old.is_group else run
    old.jokers = old.size - bit_count(old.own)
    old.stands_for = places - old.own if old.jokers else 0
    desk.replacements |= old.stands_for
    old.locked = 0
    if keep_three and old.is_group and old.size == KEEP and old.jokers < 2:
        old.locked = old.own
        for colour in range(COLOURS):
            # The fourth power moves a bit from place n to place 4n, as a lane has it.
            desk.stock[colour] -= (old.own >> 16 * colour & 0xFFFF) ** 4


@part
def plan_steps(desk: Record, keep_three: bool, tidy: bool) -> None:
    """For each number: the cores of groups, each colour's cores and tiles, then the new groups."""
    desk.core_count = desk.step_count = 0
    for number in range(1, HIGHEST + 1):
        first_step = desk.step_count
        for colour in range(GROUP, COLOURS):
            tiles = ONE_OF_EACH_COLOUR << number if colour == GROUP else 1 << 16 * colour + number
            for index in range(desk.old_count if keep_three or tidy else 0):
                old, first_core = desk.olds[index], desk.core_count
                # Two jokers and one numbered tile make three, so such a meld may change its kind.
                if old.jokers < 2 and old.is_group != (colour == GROUP):
                    continue
                if old.jokers or old.own & tiles:
                    _list_cores(desk, old, colour, number, keep_three, tidy)
                if desk.core_count > first_core:
                    _add_step(desk, CHOOSE_CORE, number, index).first_core = first_core
            if colour != GROUP:
                _add_step(desk, SHARE_TILES, number, colour)
        _add_step(desk, CLOSE_GROUPS, number, 0)
        desk.steps[first_step].opens = True
    _add_step(desk, FINISH, HIGHEST + 1, 0)
    _price_waiting(desk, keep_three, tidy)


@part
def _add_step(desk: Record, kind: int, number: int, subject: int) -> Record:
    step = desk.steps[desk.step_count]
    desk.step_count += 1
    step.kind, step.number, step.subject, step.opens = kind, number, subject, False
    step.end_core = desk.core_count
    return step


@part
def _list_cores(
    desk: Record, old: Record, colour: int, number: int, keep_three: bool, tidy: bool
) -> None:
    """Those that keep the meld whole come first."""
    always_whole = old.size == KEEP and not old.jokers
    for whole in (True, False):
        wanted = tidy if whole else keep_three and not (tidy and always_whole)
        cost = BROKEN if tidy and not whole else 0
        if wanted and colour == GROUP:
            add_groups(desk, old, number, whole, cost)
        elif wanted and (old.own >> 16 * colour & 0xFFFF or old.jokers >= KEEP):
            add_stretches(desk, old, colour, number, whole, cost)


@part
def _price_waiting(desk: Record, keep_three: bool, tidy: bool) -> None:
    """Charge for breaking a meld as soon as its last chance to stay whole has gone by."""
    has_later = can_stay_whole = 0
    for index in range(desk.step_count - 1, -1, -1):
        step = desk.steps[index]
        if step.kind != CHOOSE_CORE:
            continue
        old = 1 << step.subject
        step.last, step.waiting_cost = not has_later & old, 0
        has_later |= old
        if tidy and not can_stay_whole & old:
            if desk.cores[step.first_core].cost < BROKEN:
                can_stay_whole |= old
                step.waiting_cost = BROKEN
            else:
                for core in range(step.first_core, step.end_core):
                    desk.cores[core].cost = 0
        if step.last and keep_three:
            step.waiting_cost = NEVER
