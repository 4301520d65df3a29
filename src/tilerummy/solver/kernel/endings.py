"""Which searches to run, and in what order.

A search that drags on is proving the same loss among the high numbers again and again. So it
stops, and the sweep's endings are solved first, shortest first, each from the best start that
could be. The facts that those leave cut the main search short.
"""

from ..jit import part
from .layout import CHOOSE_CORE, COLOURS, HIGHEST, JOKER, NEVER, Record
from .search import free_runs, settle

FIRST_TRY, SECOND_TRY, ENDING_TRY = 4000, 30_000, 100_000
"""Work, in nodes. The first settles nearly every position from a real game."""


@part
def optimise(desk: Record, floor: int, limit: int, hopeful: bool) -> int:
    """The least cost under `limit`, or else the limit. It is known to be at least `floor`.

    Only tidying can run out of work. Each stage leaves the next a reserve, for that case.
    """
    for stage in range(4):
        reserve = 0
        for number in range(HIGHEST + 1):
            desk.probe_in[number], desk.probe_gap[number] = 0 if stage > 1 else NEVER, 0
        if stage in (1, 2):
            floor = max(floor, _solve_endings(desk, limit, desk.work // 2, stage == 2))
        if stage < 2:
            reserve = max(0, desk.work - (SECOND_TRY if stage else FIRST_TRY))
        elif stage == 2:
            reserve = desk.work // 2
        _set_root(desk, 0, desk.count[JOKER])
        # In the last stage the best is out of reach, so the work goes on any improvement.
        limit = settle(desk, floor, limit, reserve, stage < 3 and (hopeful or stage > 0))
        if desk.work > reserve:
            break
    return limit


@part
def _solve_endings(desk: Record, limit: int, reserve: int, thorough: bool) -> int:
    """Returns a floor for the whole sweep.

    An old meld with jokers can take a core long before its own tiles, and so counts as served in
    the best start, with its jokers free. To be `thorough` is to try it unserved as well.
    """
    jokers, root = desk.count[JOKER], desk.roots[0]
    for left in range(jokers + 1):
        desk.ending_costs[left] = 0
    to_come = 0
    for index in range(desk.step_count - 1, 0, -1):
        step = desk.steps[index]
        if thorough and step.kind == CHOOSE_CORE and desk.olds[step.subject].jokers:
            to_come |= 1 << step.subject
        if not step.opens or step.number == 2:  # From 2 on is nearly the whole sweep.
            continue
        # An ending costs no less than a shorter one, or than one with more jokers.
        least = 0
        for left in range(jokers, -1, -1):
            _set_root(desk, index, left)
            least = _solve_ending(desk, max(least, desk.ending_costs[left]), limit, reserve)
            desk.ending_costs[left] = least
            pending, optional = root.pending, to_come & ~root.pending
            unserved = optional & -optional
            while unserved:  # Each subset in turn.
                root.pending = pending | unserved
                _solve_ending(desk, least, limit, reserve)
                unserved = (unserved - optional) & optional
    return int(desk.ending_costs[jokers])


@part
def _solve_ending(desk: Record, floor: int, limit: int, reserve: int) -> int:
    """A floor for the root. An ending that is as hard as the whole is not worth finishing."""
    reserve = max(reserve, desk.work - ENDING_TRY)
    least = settle(desk, floor, limit, reserve, True)
    return least if desk.work > reserve else floor


@part
def _set_root(desk: Record, first_step: int, jokers: int) -> None:
    """Past the first step, the root is better placed than any real node there."""
    root = desk.roots[0]
    root.step, root.expanded, root.probe = first_step, False, 0
    root.cost = root.pending = root.promised = root.grouped = root.groups = 0
    root.jokers = root.homeless = jokers
    for colour in range(COLOURS):
        root.real[colour] = root.wild[colour] = root.ones[colour] = root.twos[colour] = 0
        root.starting[colour] = root.taken[colour] = 0
        root.whole[colour] = 0
    if first_step:
        free_runs(root, desk.steps[first_step].number)
    for index in range(desk.step_count - 1, -1, -1):
        step = desk.steps[index]
        if step.kind == CHOOSE_CORE:
            old = 1 << step.subject  # It counts as served if it could have been already.
            root.pending = root.pending & ~old if index < first_step else root.pending | old
