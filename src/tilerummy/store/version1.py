"""The results of games whose entries are of version 1, which saved none.

This is the scoring of the release that wrote those entries. It repeats `rules.scoring` on purpose,
and must never be corrected: or else a correction would change who won old games.
"""

from collections.abc import Sequence

from ..rules import Match, RoundScore, Standings
from .entries import Result


def result(before: Match | None, after: Match) -> Result:
    """Of the entry that leads from one match to the other. `after` has not been scored."""
    was_running = before is not None and not before.round.over
    one_is_left = len(after.resigned) == after.seats - 1
    score = _score(after) if was_running and (after.round.over or one_is_left) else None
    return Result.of(score, _standings(after, [*after.scores, *filter(None, [score])]))


def _score(match: Match) -> RoundScore:
    joker = match.rules.joker_penalty
    totals = tuple(sum(tile.number or joker for tile in rack) for rack in match.round.racks)
    winners = _best(match, [(total,) for total in totals])
    if match.rules.scoring == "penalty":
        return RoundScore(totals, totals, winners)
    points = [min(totals[winners[0]] - total, 0) for total in totals]
    share = -sum(points) // len(winners)
    for seat in winners:
        points[seat] = share
    return RoundScore(totals, tuple(points), winners)


def _standings(match: Match, scores: Sequence[RoundScore]) -> Standings:
    seats = range(match.seats)
    points = tuple(sum(score.points[seat] for score in scores) for seat in seats)
    won = tuple(sum(seat in score.winners for score in scores) for seat in seats)
    if match.rules.scoring == "penalty":
        return Standings(points, won, _best(match, [(each,) for each in points]))
    return Standings(points, won, _best(match, [(-won[seat], -points[seat]) for seat in seats]))


def _best(match: Match, ranks: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """The seats of the lowest rank, among those that have not resigned."""
    playing = {seat: rank for seat, rank in enumerate(ranks) if seat not in match.resigned}
    return tuple(seat for seat, rank in playing.items() if rank == min(playing.values()))
