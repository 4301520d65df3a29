"""Listing the sweep's decisions in order."""

from ...rules.successors import KEEP
from ..jit import part
from ..tile_codes import COLOURS, HIGHEST, code_of
from .bits import ALL_COLOURS, count_at, has_colour
from .successors import list_groups, list_stretches
from .workspace import (
    AFTER_13,
    BROKEN,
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
    wanting = 0  # The old melds to find successors for, one bit each.
    for index in range(ws.old_count):
        wanting |= (tidy or ws.olds[index].needs_successor) << index
    for number in range(1, HIGHEST + 1):
        first_decision = ws.decision_count
        for colour in range(GROUP, COLOURS):
            mask = ALL_COLOURS << number if colour == GROUP else 1 << code_of(colour, number)
            for index in range(ws.old_count if wanting else 0):
                old, first = ws.olds[index], ws.successor_count
                # Two jokers and one numbered tile make three, so such a meld may change its kind.
                keeps_kind = old.jokers < 2 or old.locked
                if not wanting >> index & 1 or (keeps_kind and old.is_group != (colour == GROUP)):
                    continue
                if old.jokers or old.own & mask or number < old.lead_in:
                    _list_successors(ws, old, colour, number, tidy)
                if ws.successor_count > first:
                    _add_decision(ws, CHOOSE_SUCCESSOR, number, index).first_successor = first
            if colour != GROUP:
                if number == 1 and count_at(ws.stock[colour], AFTER_13):
                    _add_decision(ws, HOLD_ONES, number, colour)
                _add_decision(ws, SHARE_TILES, number, colour)
        _add_decision(ws, CLOSE_GROUPS, number, 0)
        ws.decisions[first_decision].starts_number = True
    _add_decision(ws, FINISH, HIGHEST + 1, 0)
    _price_waiting(ws, tidy)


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
        elif wanted and (has_colour(old.own, colour) or old.jokers >= KEEP):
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
