"""The value network, which rates a candidate by its features. scripts/train_bots.py fits it."""

from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

POINTS_UNIT = 50
"""The network predicts a lead in multiples of this many points."""


class Prospects(NamedTuple):
    chance: float
    """Of winning the round, with a shared win split."""
    lead: float
    """The expected mean of the other racks' totals at the end, less this rack's."""


class ValueNetwork(NamedTuple):
    features: tuple[str, ...]
    """The names of its inputs, in order."""
    layers: list[Floats]
    """A matrix for each layer. Its last row is the bias."""

    def activations(self, rows: Floats) -> list[Floats]:
        """What goes into each layer, and last what comes out of the network."""
        found = [rows]
        for layer in self.layers[:-1]:
            found.append(np.maximum(found[-1] @ layer[:-1] + layer[-1], 0))
        return [*found, found[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]]

    def predict(self, rows: Floats) -> Floats:
        """For each row: the chance of winning, and the lead over the others in `POINTS_UNIT`s."""
        return predictions(self.activations(rows)[-1])

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers, features=self.features)

    @classmethod
    def load(cls, path: Path, features: tuple[str, ...]) -> "ValueNetwork":
        """Raises `ValueError` unless the weights were fitted to these features, in this order."""
        with np.load(path) as file:
            arrays = dict(file)
        saved = arrays.pop("features", ())
        for place, (fitted, wanted) in enumerate(zip_longest(saved, features, fillvalue="nothing")):
            if fitted != wanted:
                raise ValueError(
                    f"The weights in {path} were fitted to other features: input {place} is "
                    f"{fitted} there, but {wanted} here. Fit them with scripts/train_bots.py."
                )
        return cls(features, list(arrays.values()))


def predictions(out: Floats) -> Floats:
    """Turn the last layer's log-odds of winning into a chance, in place."""
    out[:, 0] = (1 + np.tanh(out[:, 0] / 2)) / 2  # The logistic function, free of overflow.
    return out


def weights_file(discards: bool) -> Path:
    """Rounds with discards and rounds without are different games, and each has its network."""
    return Path(__file__).with_name("weights") / ("discards.npz" if discards else "no_discards.npz")
