"""The bots that choose among their candidates with the value network."""

from functools import cache

from ...rules import JOKER, Position, SeatView, Table, Tile
from ...solver import solve
from ..base import Player, draws_left
from ..greedy import most_tiles
from .candidates import Candidate, candidate_plays
from .features.rows import FEATURE_NAMES, FeatureRows
from .network import Floats, ValueNetwork, weights_file


@cache
def trained_network(discards: bool) -> ValueNetwork:
    return ValueNetwork.load(weights_file(discards), FEATURE_NAMES[discards])


class Expert(Player):
    """Counts the unseen tiles, and holds back whatever would help the others more than itself."""

    def play(self, view: SeatView) -> Table | None:
        best = solve(view.position, view.rules, tidy=False)
        if best is None:
            return None
        if len(best.tiles) == len(view.rack):
            return _tidiest(view, Candidate(best.tiles, best.table))
        if not any(view.stack_sizes):
            # The round may end before this seat's next turn, and then only its total counts.
            cheapest = solve(view.position, view.rules, objective="points")
            return cheapest.table if cheapest else None
        candidates = candidate_plays(view, best)
        choice = candidates[self.choose(view, FeatureRows(view).for_plays(candidates, best))]
        if not choice.laid:
            return None
        return choice.table if choice.tidy else _tidiest(view, choice)

    def discard(self, view: SeatView) -> Tile:
        if not draws_left(view):
            candidates = _cheapest_last_discards(view)
        else:
            candidates = sorted(set(view.rack) - {JOKER}) or [JOKER]
        return candidates[self.choose(view, FeatureRows(view).for_discards(candidates))]

    def choose(self, view: SeatView, rows: Floats) -> int:
        """Which candidate to take, given a row of features for each."""
        return int(trained_network(view.rules.discard).values(rows).argmax())


class Hard(Expert):
    """Discards as the expert does and keeps its jokers, but lays all else that it can."""

    def play(self, view: SeatView) -> Table | None:
        return most_tiles(view, tidy=True, keep_jokers=True)


def _cheapest_last_discards(view: SeatView) -> list[Tile]:
    """With no draw to come, the discards that leave the lowest total after the best play."""
    totals = {}
    for tile in sorted(set(view.rack)):
        rack = view.rack.without([tile])
        play = solve(Position(view.table, rack, view.position.opened), view.rules, "points", False)
        totals[tile] = view.rules.total(rack) - (play.points if play else 0)
    return [tile for tile, total in totals.items() if total == min(totals.values())]


def _tidiest(view: SeatView, choice: Candidate) -> Table:
    """The same tiles laid so as to disturb the table least."""
    play = solve(Position(view.table, choice.laid, view.position.opened), view.rules)
    return play.table if play else choice.table
