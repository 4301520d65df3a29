"""From the network's chance of winning to the one that comes true between experts.

A network learns among players who are less patient than the expert, and who sometimes explore.
"""

from math import exp, log

from ...rules import SeatView

LIKELIEST = 0.999
"""Only what is proved has a chance of 1."""
LOG_ODDS = {
    (True, 2): (1, -0.12),
    (True, 3): (1, -0.1),
    (True, 4): (1, -0.05),
    (False, 2): (1, -0.12),
    (False, 3): (0.4, -0.46),
    (False, 4): (0.75, -0.28),
}
"""By whether there are discards, and by seats: a factor for the log-odds, and what to add to them.
They are set from rounds between experts, and checked by `benchmarks/win_chance.py`."""


def calibrated(view: SeatView, chance: float) -> float:
    factor, added = LOG_ODDS[view.rules.discard, min(len(view.rack_sizes), 4)]
    chance = min(max(chance, 1 - LIKELIEST), LIKELIEST)
    return 1 / (1 + exp(-factor * log(chance / (1 - chance)) - added))
