"""Reading the position, and listing the sweep's decisions in order."""

from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import CODES, COLOURS, HIGHEST, JOKER, bit_count, code_of, colour_of, number_of
from .bits import ALL_COLOURS, has_colour, tally_of
from .successors import list_groups, list_stretches
from .workspace import (
    BROKEN,
    CHOOSE_SUCCESSOR,
    CLOSE_GROUPS,
    END_OF_ROW,
    FINISH,
    GROUP,
    INFINITE,
    MAX_COPIES,
    MAX_JOKERS,
    SHARE_TILES,
    Decision,
    OldMeld,
    Workspace,
)

_RACK, _REQUIRED = 0, 1


@part
def read_position(ws: Workspace, rows: bytes, keep_three: bool) -> bool:
    """Count the tiles of `rows`, and note the melds. False if no set has so many."""
    for tile in range(CODES):
        ws.count[tile] = ws.rack[tile] = ws.optional[tile] = 0
    for colour in range(COLOURS):
        ws.stock[colour] = 0
    ws.present = ws.replacements = ws.old_count = 0
    row = start = 0
    for end in range(len(rows)):
        tile = rows[end]
        if tile == END_OF_ROW:
            if row == _RACK:
                ws.rack_size = end
            elif row > _REQUIRED:
                _read_meld(ws, rows, start, end, keep_three)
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
    return True


@part
def _read_meld(ws: Workspace, rows: bytes, start: int, end: int, keep_three: bool) -> None:
    old = ws.olds[ws.old_count]
    ws.old_count += 1
    old.is_group = rows[start] == 0  # So a group's key begins.
    start += old.is_group
    old.size, old.own, places = end - start, 0, 0
    for index in range(start, end):
        tile = rows[index]
        if tile != JOKER:
            old.own |= 1 << tile
            run = (1 << old.size) - 1 << tile - (index - start)
            places = ALL_COLOURS << number_of(tile) if old.is_group else run
    old.jokers = old.size - bit_count(old.own)
    old.stands_for = places - old.own if old.jokers else 0
    ws.replacements |= old.stands_for
    # A group of three must keep all its numbered tiles, so nothing else may count on them.
    is_locked = keep_three and old.is_group and old.size == KEEP and old.jokers < 2
    old.locked = old.own if is_locked else 0
    for index in range(start, end):
        if old.locked and rows[index] != JOKER:
            ws.stock[colour_of(rows[index])] -= tally_of(1, number_of(rows[index]))


@part
def plan_decisions(ws: Workspace, keep_three: bool, tidy: bool) -> None:
    """At each number: successor groups, each colour's stretches and tiles, then the new groups."""
    ws.successor_count = ws.decision_count = 0
    for number in range(1, HIGHEST + 1):
        first_decision = ws.decision_count
        for colour in range(GROUP, COLOURS):
            mask = ALL_COLOURS << number if colour == GROUP else 1 << code_of(colour, number)
            for index in range(ws.old_count if keep_three or tidy else 0):
                old, first = ws.olds[index], ws.successor_count
                # Two jokers and one numbered tile make three, so such a meld may change its kind.
                if old.jokers < 2 and old.is_group != (colour == GROUP):
                    continue
                if old.jokers or old.own & mask:
                    _list_successors(ws, old, colour, number, keep_three, tidy)
                if ws.successor_count > first:
                    _add_decision(ws, CHOOSE_SUCCESSOR, number, index).first_successor = first
            if colour != GROUP:
                _add_decision(ws, SHARE_TILES, number, colour)
        _add_decision(ws, CLOSE_GROUPS, number, 0)
        ws.decisions[first_decision].starts_number = True
    _add_decision(ws, FINISH, HIGHEST + 1, 0)
    _price_waiting(ws, keep_three, tidy)


@part
def _add_decision(ws: Workspace, kind: int, number: int, subject: int) -> Decision:
    decision = ws.decisions[ws.decision_count]
    ws.decision_count += 1
    decision.kind, decision.number, decision.subject = kind, number, subject
    decision.starts_number, decision.end_successor = False, ws.successor_count
    return decision


@part
def _list_successors(
    ws: Workspace, old: OldMeld, colour: int, number: int, keep_three: bool, tidy: bool
) -> None:
    """First those that keep the meld whole, for tidiness; then those that keep three of it."""
    always_whole = old.size == KEEP and not old.jokers
    for whole in (True, False):
        wanted = tidy if whole else keep_three and not (tidy and always_whole)
        cost = BROKEN if tidy and not whole else 0
        if wanted and colour == GROUP:
            list_groups(ws, old, number, whole, cost)
        elif wanted and (has_colour(old.own, colour) or old.jokers >= KEEP):
            list_stretches(ws, old, colour, number, whole, cost)


@part
def _price_waiting(ws: Workspace, keep_three: bool, tidy: bool) -> None:
    """Charge for breaking a meld as soon as its last chance to stay whole has gone by."""
    has_later = can_stay_whole = 0  # Old melds, one bit each, as seen from the end of the sweep.
    for index in range(ws.decision_count - 1, -1, -1):
        decision = ws.decisions[index]
        if decision.kind != CHOOSE_SUCCESSOR:
            continue
        old = 1 << decision.subject
        decision.last_chance, decision.waiting_cost = not has_later & old, 0
        has_later |= old
        if tidy and not can_stay_whole & old:
            if ws.successors[decision.first_successor].cost < BROKEN:
                can_stay_whole |= old
                decision.waiting_cost = BROKEN
            else:  # A meld that has waited until now has been charged already.
                for successor in range(decision.first_successor, decision.end_successor):
                    ws.successors[successor].cost = 0
        if decision.last_chance and keep_three:
            decision.waiting_cost = INFINITE
