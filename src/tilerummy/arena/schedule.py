"""A tournament's games by number: the deal, who sits where, and the bots' seeds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

from ..rules import Round, Rules, Tiles, shuffled
from .entrants import Entrant
from .games import GameOutcome, forfeit, play_round


@dataclass(frozen=True)
class Schedule:
    """Games are numbered from 0. Each deal has one for every seat, and the players move round."""

    bots: tuple[str, ...]
    rules: Rules
    seed: int
    keep_moves: bool = False

    def players(self, game: int) -> list[int]:
        """For each seat, its player's place in `bots`."""
        return [(seat - game) % len(self.bots) for seat in range(len(self.bots))]

    def start(self, game: int) -> Round:
        return _deal(self, game // len(self.bots))[0]

    def order(self, game: int) -> Tiles:
        """The whole set, as it is shuffled for this game."""
        return _order(self, game // len(self.bots))

    def play(
        self,
        games: range,
        entrants: Mapping[str, Entrant],
        before_call: Callable[[list[int], Round, int], object] = lambda players, state, seat: None,
    ) -> Iterator[GameOutcome]:
        """Play in this thread. `before_call` is `play_round`'s, but is told `players` too."""
        for game in games:
            start, seeds = _deal(self, game // len(self.bots))
            players = self.players(game)
            makers = [partial(entrants[self.bots[player]], seeds[player]) for player in players]
            yield play_round(start, makers, partial(before_call, players), self.keep_moves)

    def unplayed(self, game: int, absent: Mapping[int, str]) -> GameOutcome:
        """A game that these players miss, each for a reason. The first in turn forfeits it."""
        seat, player = next(each for each in enumerate(self.players(game)) if each[1] in absent)
        return forfeit(self.start(game), seat, absent[player])


def _order(schedule: Schedule, deal: int) -> Tiles:
    return shuffled(schedule.rules, f"{schedule.seed}/{deal}")


@lru_cache(maxsize=1)  # A deal's games follow one another.
def _deal(schedule: Schedule, number: int) -> tuple[Round, list[int]]:
    """The round as dealt, and each player's seed."""
    rules, seats = schedule.rules, len(schedule.bots)
    start = Round.deal(rules, _order(schedule, number), seats)
    # A stream of its own, so that a bot's seed says nothing about the shuffle.
    seeds = Random(f"bots/{schedule.seed}/{number}")
    return start, [seeds.getrandbits(32) for _ in range(seats)]
