"""Which games a tournament consists of, and sharing them out."""

from collections.abc import Callable
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from functools import partial
from random import Random

from ..rules import GREEK, Round, Rules, shuffled
from ..rules.round import require_seats
from .entrants import ArenaError, entrant
from .games import play_round
from .results import Deal, Results

MOST_GAMES = 1_000_000
"""Every game's outcome is held in memory until the end."""
BATCH_DEALS = 10
"""Enough to outweigh the cost of sending a task, and little to redo if a worker dies."""


@dataclass(frozen=True)
class Tournament:
    """Each deal is played once from every seat, so `games` is rounded up to whole deals.

    The results depend on these fields alone, not on where or in what order the games are played.
    """

    bots: tuple[str, ...]
    rules: Rules = GREEK
    games: int = 200
    seed: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.bots, str) or not all(isinstance(name, str) for name in self.bots):
            raise ArenaError(
                "Give the bots as a tuple of names, such as ('easy', 'mybot:Mine'), "
                "so that other processes can load them."
            )
        require_seats(self.rules, len(self.bots))
        if not 1 <= self.games <= MOST_GAMES:
            raise ArenaError(f"A tournament has 1 to {MOST_GAMES:,} games, not {self.games:,}.")
        for name in self.bots:
            entrant(name)

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.bots))

    def run(
        self, executor: Executor | None = None, progress: Callable[[int], object] = lambda _: None
    ) -> Results:
        """Play on `executor`, or else in this thread. `progress` is told each batch's games."""
        numbers = range(self.deals)
        batches = [numbers[first : first + BATCH_DEALS] for first in numbers[::BATCH_DEALS]]
        if executor is None:
            finished = ((batch, self.play(batch)) for batch in batches)
        else:
            futures = {executor.submit(self.play, batch): batch for batch in batches}
            finished = ((futures[future], future.result()) for future in as_completed(futures))
        deals: dict[int, Deal] = {}
        for batch, played in finished:
            deals.update(zip(batch, played, strict=True))
            progress(len(batch) * len(self.bots))
        return Results.of(self.bots, self.rules, self.seed, [deals[number] for number in numbers])

    def play(self, numbers: range) -> list[Deal]:
        """Play the deals with these numbers."""
        return [self._play_deal(number) for number in numbers]

    def _play_deal(self, number: int) -> Deal:
        seats = len(self.bots)
        start = Round.deal(self.rules, shuffled(self.rules, f"{self.seed}/{number}"), seats)
        # A stream of its own, so that a bot's seed says nothing about the shuffle.
        seeds = Random(f"bots/{self.seed}/{number}")
        makers = [partial(entrant(name), seeds.getrandbits(32)) for name in self.bots]
        return [play_round(start, makers[-shift:] + makers[:-shift]) for shift in range(seats)]
