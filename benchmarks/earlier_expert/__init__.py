"""The expert as it played before it learned by self-play, as a rival to measure against.

    uv run rummy arena expert benchmarks.earlier_expert:EarlierExpert --games 2000 --seed 2027

Its networks, which are beside this file, read a subset of today's features.
"""

from functools import cache
from pathlib import Path

import numpy as np

from tilerummy import solve
from tilerummy.bots.expert.features.rows import FEATURE_NAMES
from tilerummy.bots.expert.network import POINTS_UNIT, ValueNetwork, weights_file
from tilerummy.bots.expert.player import Expert

WIN_IN_POINTS = 150


@cache
def network(discards: bool) -> tuple[ValueNetwork, list[int]]:
    """The network, and which of today's columns it takes."""
    path = Path(__file__).with_name(weights_file(discards).name)
    with np.load(path) as file:
        features = tuple(file["features"])
    return ValueNetwork.load(path, features), list(map(FEATURE_NAMES[discards].index, features))


class EarlierExpert(Expert):
    def play(self, view):
        if any(view.stack_sizes) or view.discardable:
            return super().play(view)
        best = solve(view.position, view.rules, objective="points")
        return best.table if best else None

    def choose(self, view, rows):
        fitted, columns = network(view.rules.discard)
        return int((fitted.predict(rows[:, columns]) @ [1, POINTS_UNIT / WIN_IN_POINTS]).argmax())
