"""Games that a bot loses by hanging or by ending its process, and when it has lost too many."""

from collections import Counter
from collections.abc import Iterator

from .games import GameOutcome
from .schedule import Schedule

MOST_IN_A_ROW = 5
"""Each stall costs a new process and up to the whole time limit, so they cannot go on for ever."""


class Stall(GameOutcome):
    """A forfeit that took the game process with it."""


class StallStreak:
    """Each player's stalls since a game was last played to its end. Add games in their order."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._stalls: Counter[int] = Counter()

    def add(self, game: int, outcome: GameOutcome) -> None:
        if not outcome.forfeit:
            self._stalls.clear()
        elif isinstance(outcome, Stall):
            self._stalls[self._schedule.players(game)[outcome.forfeit[0]]] += 1

    @property
    def disqualified(self) -> dict[int, str]:
        """The players who forfeit all later games, with the reason."""
        reason = f"was disqualified: it hung or ended its process {MOST_IN_A_ROW} times in a row"
        return {player: reason for player, count in self._stalls.items() if count >= MOST_IN_A_ROW}


def with_disqualifications(
    schedule: Schedule, games: range, played: Iterator[GameOutcome]
) -> Iterator[GameOutcome]:
    """Each game's outcome: from `played` until a bot is disqualified, and then its forfeit.

    Later games that were played meanwhile do not count, or the number of cores would matter.
    """
    streak = StallStreak(schedule)
    for game in games:
        if absent := streak.disqualified:
            yield schedule.unplayed(game, absent)
        else:
            outcome = next(played)
            streak.add(game, outcome)
            yield outcome
