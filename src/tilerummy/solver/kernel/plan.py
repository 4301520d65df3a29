"""Listing the sweep's decisions in order."""

from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import CODES, COLOURS, HIGHEST, code_of, lowest_bit, number_of
from .bits import ALL_COLOURS, ALL_NUMBERS, count_at, has_colour
from .lookahead import note_joker_melds
from .openings import bound_points, list_opening_groups, list_opening_runs
from .successors import list_groups, list_stretches
from .workspace import (
    AFTER_13,
    BROKEN,
    CHOOSE_OPENING,
    CHOOSE_SUCCESSOR,
    CLOSE_GROUPS,
    FINISH,
    GROUP,
    HOLD_ONES,
    INFINITE,
    SHARE_TILES,
    Decision,
    OldMeld,
    Workspace,
)


@part
def plan_decisions(ws: Workspace, tidy: bool) -> None:
    """At each number: successor groups, each colour's stretches and tiles, then the new groups."""
    ws.successor_count = ws.decision_count = 0
    _note_candidates(ws, tidy)
    for number in range(1, HIGHEST + 1):
        first_decision = ws.decision_count
        for colour in range(GROUP, COLOURS):
            olds = (
                ws.group_candidates[number]
                if colour == GROUP
                else ws.run_candidates[code_of(colour, number)]
            )
            while olds:
                index, first, olds = lowest_bit(olds), ws.successor_count, olds & olds - 1
                _list_successors(ws, ws.olds[index], colour, number, tidy)
                if ws.successor_count > first:
                    _add_decision(ws, CHOOSE_SUCCESSOR, number, index).first_successor = first
            if ws.points_to_open:
                _plan_opening(ws, colour, number)
            if colour != GROUP:
                if number == 1 and count_at(ws.stock[colour], AFTER_13):
                    _add_decision(ws, HOLD_ONES, number, colour)
                _add_decision(ws, SHARE_TILES, number, colour)
        _add_decision(ws, CLOSE_GROUPS, number, 0)
        ws.decisions[first_decision].starts_number = True
    _add_decision(ws, FINISH, HIGHEST + 1, 0)
    _price_waiting(ws, tidy)
    note_joker_melds(ws)
    if ws.points_to_open:
        bound_points(ws)


@part
def _note_candidates(ws: Workspace, tidy: bool) -> None:
    """Note where each old meld's successor could start. That spares asking at every tile."""
    for tile in range(CODES):
        ws.run_candidates[tile] = 0
    for number in range(HIGHEST + 1):
        ws.group_candidates[number] = 0
    for index in range(ws.old_count):
        old = ws.olds[index]
        if not tidy and not old.needs_successor:
            continue
        # Two jokers and one numbered tile make three, so such a meld may change its kind.
        either_kind = old.jokers >= KEEP - 1 and not old.locked
        tiles = ALL_COLOURS * ALL_NUMBERS & (-1 if old.jokers >= KEEP else old.own)
        groups = tiles if old.is_group or either_kind else 0
        while groups:
            number = number_of(lowest_bit(groups))
            ws.group_candidates[number] |= 1 << index
            groups &= ~(ALL_COLOURS << number)
        for colour in range(COLOURS if either_kind or not old.is_group else 0):
            if has_colour(tiles, colour):
                early = (1 << (HIGHEST + 1 if old.jokers else old.lead_in)) - 1
                starts = (tiles >> code_of(colour, 0) | early) & ALL_NUMBERS
                while starts:
                    ws.run_candidates[code_of(colour, lowest_bit(starts))] |= 1 << index
                    starts &= starts - 1


@part
def _plan_opening(ws: Workspace, colour: int, number: int) -> None:
    first = ws.successor_count
    if colour == GROUP:
        list_opening_groups(ws, number)
    else:
        list_opening_runs(ws, colour, number)
    if ws.successor_count > first:
        _add_decision(ws, CHOOSE_OPENING, number, colour).first_successor = first


@part
def _add_decision(ws: Workspace, kind: int, number: int, subject: int) -> Decision:
    decision = ws.decisions[ws.decision_count]
    ws.decision_count += 1
    decision.kind, decision.number, decision.subject = kind, number, subject
    decision.starts_number, decision.end_successor = False, ws.successor_count
    return decision


@part
def _list_successors(ws: Workspace, old: OldMeld, colour: int, number: int, tidy: bool) -> None:
    """First those that keep the meld whole, for tidiness; then those that the rules allow."""
    always_whole = old.size == KEEP and not old.jokers
    for whole in (True, False):
        wanted = tidy if whole else old.needs_successor and not (tidy and always_whole)
        cost = BROKEN if tidy and not whole else 0
        if wanted and colour == GROUP:
            list_groups(ws, old, number, whole, cost)
        elif wanted:
            list_stretches(ws, old, colour, number, whole, cost)


@part
def _price_waiting(ws: Workspace, tidy: bool) -> None:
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
        if decision.last_chance and ws.olds[decision.subject].needs_successor:
            decision.waiting_cost = INFINITE
