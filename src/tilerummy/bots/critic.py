"""The small network that judges a choice by its figures. scripts/train_bots.py fits it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .counting import Floats

WEIGHTS = Path(__file__).with_name("weights")
POINTS_UNIT = 50
WIN_IN_POINTS = 150
"""How many points the expert gives up for one more round won."""


class Critic(NamedTuple):
    layers: list[Floats]
    """A matrix for each layer. Its last row is the bias."""

    def activations(self, rows: Floats) -> list[Floats]:
        """What goes into each layer, and last what comes out of the network."""
        values = [rows]
        for layer in self.layers[:-1]:
            values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
        return [*values, values[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]]

    def forecast(self, rows: Floats) -> Floats:
        """For each row: the chance of winning, and the lead over the others in `POINTS_UNIT`s."""
        out = self.activations(rows)[-1]
        out[:, 0] = (1 + np.tanh(out[:, 0] / 2)) / 2
        return out

    def worth(self, rows: Floats) -> Floats:
        return self.forecast(rows) @ np.array([1, POINTS_UNIT / WIN_IN_POINTS], np.float32)

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers)

    @classmethod
    def load(cls, path: Path) -> "Critic":
        with np.load(path) as layers:
            return cls(list(layers.values()))


def weights_file(discards: bool) -> Path:
    """Rounds with discards and rounds without are different games, and each has its critic."""
    return WEIGHTS / ("discards.npz" if discards else "no_discards.npz")


@cache
def trained_critic(discards: bool) -> Critic:
    return Critic.load(weights_file(discards))
