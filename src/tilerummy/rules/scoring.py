"""The score of a round, and the standings of a match."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .options import Rules
from .tiles import Tiles


@dataclass(frozen=True, slots=True)
class RoundScore:
    """One line of the score sheet. Each tuple but `winners` has an entry for every seat."""

    totals: tuple[int, ...]
    points: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    points: tuple[int, ...]
    rounds_won: tuple[int, ...]
    leaders: tuple[int, ...]
    """The seats that win if the match ends here."""
    target_reached: bool = False
    """Whether some seat's points have reached the rules' `target`, which ends the match."""


def score_round(racks: Sequence[Tiles], rules: Rules, resigned: Collection[int] = ()) -> RoundScore:
    """Score the tiles left on each rack. A seat that resigned cannot win."""
    return score_totals(tuple(map(rules.total, racks)), rules, resigned)


def score_totals(
    totals: tuple[int, ...], rules: Rules, resigned: Collection[int] = ()
) -> RoundScore:
    """The same, from what each rack adds up to."""
    winners = _lowest([(total,) for total in totals], resigned)
    if rules.scoring == "penalty":
        return RoundScore(totals, totals, winners)
    # A resigned seat may hold less than the winner. It then loses nothing, and gains nothing.
    losses = [max(total - totals[winners[0]], 0) for total in totals]
    share = sum(losses) // len(winners)
    points = tuple(share if seat in winners else -loss for seat, loss in enumerate(losses))
    return RoundScore(totals, points, winners)


def standings(
    scores: Sequence[RoundScore], seats: int, rules: Rules, resigned: Collection[int] = ()
) -> Standings:
    points = tuple(sum(score.points[seat] for score in scores) for seat in range(seats))
    won = tuple(sum(seat in score.winners for score in scores) for seat in range(seats))
    ranks = [_rank(points[seat], won[seat], rules) for seat in range(seats)]
    return Standings(points, won, _lowest(ranks, resigned), 0 < rules.target <= max(points))


def _rank(points: int, rounds_won: int, rules: Rules) -> tuple[int, ...]:
    """The lowest wins the match."""
    if rules.scoring == "penalty":
        return (points,)
    return (-points,) if rules.match_by_points else (-rounds_won, -points)


def _lowest(ranks: Sequence[tuple[int, ...]], resigned: Collection[int]) -> tuple[int, ...]:
    eligible = [seat for seat in range(len(ranks)) if seat not in resigned]
    best = min(ranks[seat] for seat in eligible)
    return tuple(seat for seat in eligible if ranks[seat] == best)
