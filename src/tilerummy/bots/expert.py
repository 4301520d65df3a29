"""The bots that weigh their choices with the critic."""

from ..rules import JOKER, Position, SeatView, Table, Tile
from ..solver import solve
from .counting import Floats
from .critic import trained_critic
from .figures import Situation
from .greedy import most_tiles
from .options import Option, options
from .turn import Player


class Expert(Player):
    """Counts the unseen tiles, and holds back whatever would help the others more than itself."""

    def play(self, view: SeatView) -> Table | None:
        best = solve(view.position, view.rules, tidy=False)
        if best is None:
            return None
        if len(best.tiles) == len(view.rack):
            return _tidiest(view, Option(best.tiles, best.table))
        if not any(view.stack_sizes):
            # The round may end before this seat's next turn, and then only its total counts.
            cheapest = solve(view.position, view.rules, objective="points")
            return cheapest.table if cheapest else None
        choices = options(view, best)
        choice = choices[self.choose(view, Situation(view).after_plays(choices, best))]
        if not choice.laid:
            return None
        return choice.table if choice.tidy else _tidiest(view, choice)

    def discard(self, view: SeatView) -> Tile:
        if sum(view.stack_sizes) < len(view.rack_sizes):
            throws = _cheapest_last_throws(view)
        else:
            throws = sorted(set(view.rack) - {JOKER}) or [JOKER]
        return throws[self.choose(view, Situation(view).after_discards(throws))]

    def choose(self, view: SeatView, rows: Floats) -> int:
        """The row of the choice to take."""
        return int(trained_critic(view.rules.discard).worth(rows).argmax())


class Hard(Expert):
    """Discards as the expert does and keeps its jokers, but lays all else that it can."""

    def play(self, view: SeatView) -> Table | None:
        return most_tiles(view, tidy=True, keep_jokers=True)


def _cheapest_last_throws(view: SeatView) -> list[Tile]:
    """With no draw to come, the discards that leave the lowest total after the best play."""
    totals = {}
    for tile in sorted(set(view.rack)):
        rack = view.rack.without([tile])
        play = solve(Position(view.table, rack, view.position.opened), view.rules, "points", False)
        totals[tile] = view.rules.total(rack) - (play.points if play else 0)
    return [tile for tile, total in totals.items() if total == min(totals.values())]


def _tidiest(view: SeatView, choice: Option) -> Table:
    """The same tiles laid so as to disturb the table least."""
    play = solve(Position(view.table, choice.laid, view.position.opened), view.rules)
    return play.table if play else choice.table
