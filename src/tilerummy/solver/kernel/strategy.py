"""Which searches to run, and in what order.

A search that drags on is usually proving the same loss among the high numbers again and again.
So it stops, and the sweep's *suffixes* are solved first: the number 13 alone, then 12 and 13, and
so on, as in Russian doll search. Each starts from a root that dominates every real node at its
number, so the memo entries that it leaves cut the main search short.
"""

from ..jit import part
from ..tile_codes import COLOURS, HIGHEST, JOKER
from .branch_and_bound import relax_runs, search_root
from .workspace import CHOOSE_SUCCESSOR, INFINITE, Workspace

# Each stage runs only if the one before it used up its share of the work.
_PLAIN, _SUFFIXES, _THOROUGH, _SALVAGE = range(4)


@part
def optimise(ws: Workspace, lower: int, upper: int, tidy: bool) -> int:
    """The least cost from `lower` to under `upper`, or else `upper`. Exact if `ws.work` lasts.

    Tidying holds back half its work for a last stage, which gives up on proof and takes any
    improvement that it finds.
    """
    jokers = ws.count[JOKER] + 0  # As a plain integer, or `_set_root` would be compiled twice.
    for stage in range(_SALVAGE + 1):
        for number in range(HIGHEST + 1):
            ws.until_probe[number] = 0 if stage >= _THOROUGH else INFINITE
            ws.probe_gap[number] = 0
        if stage in (_SUFFIXES, _THOROUGH):
            lower = max(lower, _solve_suffixes(ws, upper, ws.work // 2, stage == _THOROUGH))
        if stage == _PLAIN:
            # With few tiles to lose, `upper` is tight from the start and deepening is a waste.
            share, deepen = ws.tuning.first_try, not tidy and ws.rack_size > ws.tuning.small_rack
        elif stage == _SUFFIXES:
            share, deepen = ws.tuning.second_try, True
        else:
            deepen = stage == _THOROUGH
            share = ws.work - ws.work // 2 if tidy and deepen else ws.work
        stop_at = max(0, ws.work - share)
        _set_root(ws, 0, jokers)
        upper = search_root(ws, lower, upper, stop_at, deepen)
        if ws.work > stop_at:
            break
    return upper


@part
def _solve_suffixes(ws: Workspace, upper: int, stop_at: int, thorough: bool) -> int:
    """Solve each suffix with each count of jokers. Returns a lower bound for the full sweep.

    An old meld with jokers could get its successor long before its own tiles come. So a suffix's
    root counts it as served, with those jokers free, which makes for a weak bound. To be
    `thorough` is to solve the suffix also with every subset of such melds still pending.
    """
    jokers, root = ws.count[JOKER], ws.roots[0]
    for left in range(jokers + 1):
        ws.suffix_bounds[left] = 0
    joker_melds = 0
    for index in range(ws.decision_count - 1, 0, -1):
        decision = ws.decisions[index]
        if thorough and decision.kind == CHOOSE_SUCCESSOR and ws.olds[decision.subject].jokers:
            joker_melds |= 1 << decision.subject
        if not decision.starts_number or decision.number == 2:
            continue  # The suffix from 2 would cost nearly as much as the full sweep.
        # A suffix costs no less than a shorter one, or than one with more jokers.
        least = 0
        for left in range(jokers, -1, -1):
            _set_root(ws, index, left)
            least = _solve_suffix(ws, max(least, ws.suffix_bounds[left]), upper, stop_at)
            ws.suffix_bounds[left] = least
            pending, served = root.pending, joker_melds & ~root.pending
            subset = served & -served
            while subset:
                root.pending = pending | subset
                _solve_suffix(ws, least, upper, stop_at)
                subset = (subset - served) & served  # The next one.
    return ws.suffix_bounds[jokers]


@part
def _solve_suffix(ws: Workspace, lower: int, upper: int, stop_at: int) -> int:
    """A lower bound for the root. A suffix as hard as the full sweep is not worth finishing."""
    stop_at = max(stop_at, ws.work - ws.tuning.suffix_try)
    least = search_root(ws, lower, upper, stop_at, True)
    return least if ws.work > stop_at else lower


@part
def _set_root(ws: Workspace, first_decision: int, jokers: int) -> None:
    """Start the sweep at this decision. Past the first, the root dominates all real nodes there."""
    root = ws.roots[0]
    root.decision, root.expanded, root.probe = first_decision, False, 0
    root.cost = root.pending = root.jokers_in_reserve = root.grouped = root.groups = root.ones = 0
    root.jokers = root.surplus = jokers
    root.starts_number, root.relaxed, root.successor = True, False, -1
    root.opening_jokers = root.owed = 0
    root.needed = 0 if first_decision else ws.points_to_open
    for colour in range(COLOURS):
        root.reserved_tiles[colour] = root.reserved_jokers[colour] = 0
        root.runs_of_1[colour] = root.runs_of_2[colour] = root.long_runs[colour] = 0
        root.starting[colour] = root.taken[colour] = 0
        root.sealed_ends[colour] = root.rack_used[colour] = 0
    if first_decision:
        relax_runs(root, ws.decisions[first_decision].number)
    for index in range(ws.decision_count - 1, -1, -1):
        decision = ws.decisions[index]
        if decision.kind == CHOOSE_SUCCESSOR:
            old = 1 << decision.subject  # It counts as served if it could have been already.
            root.pending = root.pending & ~old if index < first_decision else root.pending | old
