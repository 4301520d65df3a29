"""Which of the waiting players suits a player best. No clock or database."""

from collections.abc import Iterable
from typing import NamedTuple

# Ratings this near are paired at once. With 100 points more, one wins about two rounds in three.
NEAR = 100
# A poor match is better than none: after a minute, this spans the whole ladder of bots.
WIDENING_A_SECOND = 20
# "New opponent" should bring somebody new if there is anybody, so the last one counts as further.
LAST_OPPONENT_GAP = 300


class Waiting(NamedTuple):
    player: str
    rating: int
    asked_ms: int


def best_opponent(
    me: Waiting, others: Iterable[Waiting], last_opponent: str | None, now_ms: int
) -> Waiting | None:
    """The nearest in rating of those within reach, and of equals whoever has waited longest.

    The longer of the two waits sets the reach, so one far from everybody is not passed over for
    ever by a stream of newcomers.
    """

    def gap(other: Waiting) -> int:
        again = LAST_OPPONENT_GAP if other.player == last_opponent else 0
        return abs(other.rating - me.rating) + again

    def reach(other: Waiting) -> float:
        waited_ms = max(now_ms - min(me.asked_ms, other.asked_ms), 0)
        return NEAR + WIDENING_A_SECOND * waited_ms / 1000

    suitable = (each for each in others if each.player != me.player and gap(each) <= reach(each))
    return min(suitable, key=lambda each: (gap(each), each.asked_ms), default=None)
