"""From the network's chance of winning to the one that comes true between experts.

A network learns among players who are less patient than the expert, and who sometimes explore.
"""

import json
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from ...rules import SeatView
from .network import weights_file

LIKELIEST = 0.999
"""Only what is proved has a chance of 1."""
SEATS = (2, 3, 4)
"""Each has its line. Larger tables use the last."""


class Line(NamedTuple):
    """What is done to the log-odds of winning."""

    factor: float
    added: float


def lines_file(discards: bool) -> Path:
    """`scripts/calibrate_bots.py` writes it, beside the weights that it is for."""
    return weights_file(discards).with_suffix(".json")


@cache
def lines(discards: bool) -> dict[int, Line]:
    """By seats."""
    saved = json.loads(lines_file(discards).read_text("utf-8"))
    return {int(seats): Line(**line) for seats, line in saved.items()}


def calibrated(view: SeatView, chance: float) -> float:
    factor, added = lines(view.rules.discard)[min(len(view.rack_sizes), SEATS[-1])]
    chance = min(max(chance, 1 - LIKELIEST), LIKELIEST)
    return 1 / (1 + exp(-factor * log(chance / (1 - chance)) - added))
