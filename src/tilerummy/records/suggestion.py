"""Which level a player should meet next: about the one that they beat half the time.

Nothing is stored. Their matches against bots are replayed through Glicko's update, to estimate
their strength as a place on the ladder: 2.5 is half-way between the third level and the fourth.
The steps count as equal, so that it takes as many wins to climb any one under any rules.
"""

from collections import Counter
from collections.abc import Sequence
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection, select

from ..bots import LEVELS, Level
from ..rules import PRESETS
from ..store.results import SCORES
from ..store.schema.results import matches, results
from .games import read_lineup

FIRST_LEVEL: Level = "easy"
"""For somebody with no results, and in a first "Play now"."""
HIGHEST_CARRIED_OVER: Level = "normal"
"""Under a preset that they have not played, their level under the other counts up to this."""
MOST_MATCHES = 200
"""The latest. Earlier ones would no longer make a difference."""

FIRST_DEVIATION, DRIFT = 1.3, 0.17
"""In steps: how unsure the first estimate is, and how much a player may change in one match."""
STEP_SHARE = 0.75
"""How much of the way to the next level the estimate must go. Above a half, this is hysteresis."""
MATCHES_BEFORE_TURNING_BACK = 3

_STEEPNESS = log(70 / 30)
"""A player who is one step stronger wins about 70% of matches."""


class Meeting(NamedTuple):
    """One bot in one match."""

    level: Level
    score: float
    """1 if the player finished ahead of it, 0.5 if level with it, and 0 if behind."""


History = Sequence[Sequence[Meeting]]
"""Matches, oldest first."""


def suggested_levels(connection: Connection, player: str) -> dict[str, Level]:
    """By preset."""
    played = _histories(connection, player)
    found = {preset: suggest(history) for preset, history in played.items()}
    best = max(found.values(), key=LEVELS.index, default=FIRST_LEVEL)
    otherwise = min(best, HIGHEST_CARRIED_OVER, key=LEVELS.index)
    return {preset: found.get(preset, otherwise) for preset in PRESETS}


def suggest(history: History) -> Level:
    """It rises only after a good match, falls only after a bad one, and is slow to turn back."""
    if not history:
        return FIRST_LEVEL
    # A player's own first choice says something of their strength.
    rung = min(LEVELS.index(meeting.level) for meeting in history[0])
    estimate, variance = float(rung), FIRST_DEVIATION**2
    last_step, stepped_at = 0, 0
    for number, match in enumerate(history):
        met = [LEVELS.index(meeting.level) for meeting in match]
        score = fmean(meeting.score for meeting in match)
        estimate, variance = _updated(estimate, variance, met, score)
        step = (score > 0.5) - (score < 0.5)
        if step == -last_step and number - stepped_at < MATCHES_BEFORE_TURNING_BACK:
            continue
        # Wins over a level, however many, lead only to the next. So do losses.
        furthest = max(met) + 1 if step > 0 else min(met) - 1
        while step * (estimate - rung) >= STEP_SHARE and step * (furthest - rung) > 0:
            rung, last_step, stepped_at = rung + step, step, number
    return LEVELS[rung]


def _updated(estimate: float, variance: float, met: list[int], score: float) -> tuple[float, float]:
    """The bots of one match share the player's luck, so together they count as one opponent."""
    expected = [1 / (1 + exp(_STEEPNESS * (rung - estimate))) for rung in met]
    information = _STEEPNESS**2 * fmean(share * (1 - share) for share in expected)
    variance = 1 / (1 / (variance + DRIFT**2) + information)
    estimate += _STEEPNESS * variance * (score - fmean(expected))
    # However long they lose at the bottom or win at the top, the way back stays short.
    return min(max(estimate, 0), len(LEVELS) - 1), variance


def _histories(connection: Connection, player: str) -> dict[str, History]:
    """By preset, the matches with bots in which the player had one seat, and played to the end.

    Removing a game resigns it, so a resignation says little about who was stronger.
    """
    rows = connection.execute(
        select(
            results.c.table_id, results.c.seat, matches.c.preset, matches.c.lineup, matches.c.scores
        )
        .join_from(results, matches)
        .where(results.c.player == player)
        .order_by(results.c.finished_ms.desc(), results.c.table_id.desc())
        .limit(MOST_MATCHES)
    ).all()
    seats_held = Counter(row.table_id for row in rows)
    found: dict[str, list[list[Meeting]]] = {}
    for table_id, seat, preset, saved_lineup, scores in reversed(rows):
        lineup = read_lineup(saved_lineup)
        mine = lineup[seat].place
        match = [
            Meeting(level, (mine < place) + (mine == place) / 2)
            for level, place in lineup
            if level in LEVELS
        ]
        counts = match and seats_held[table_id] == 1
        if counts and not SCORES.validate_json(scores)[seat].resigned:
            found.setdefault(preset, []).append(match)
    return dict(found)
