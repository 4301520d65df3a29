"""Games that a bot loses by hanging or by ending its process, and when it has lost too many."""

from collections.abc import Iterator

from .games import Outcome
from .schedule import Schedule

MOST_IN_A_ROW = 5
"""Each stall costs a new process and up to the whole time limit, so they cannot go on for ever."""


class Stall(Outcome):
    """A forfeit that took the game process with it."""


class StallStreak:
    """The stalls since a game was last played to its end. Add the games in their order."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._players: list[int] = []

    def add(self, game: int, outcome: Outcome) -> None:
        if not outcome.forfeit:
            self._players.clear()
        elif isinstance(outcome, Stall):
            self._players.append(self._schedule.players(game)[outcome.forfeit[0]])

    @property
    def disqualified(self) -> dict[int, str]:
        """The players who forfeit all later games, with the reason."""
        if len(self._players) < MOST_IN_A_ROW:
            return {}
        reason = f"was disqualified after {MOST_IN_A_ROW} games in a row hung or ended the process"
        return dict.fromkeys(self._players, reason)


def with_disqualifications(
    schedule: Schedule, games: range, played: Iterator[Outcome]
) -> Iterator[Outcome]:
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
