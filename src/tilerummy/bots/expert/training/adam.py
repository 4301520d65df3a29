"""Gradient steps on a value network, by the Adam method with weight decay."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from ..network import Floats, ValueNetwork, predictions

LOSS_WEIGHTS = np.array([1, 0.15], np.float32)
"""Of the cross-entropy for the win, and of the squared error for the lead."""
PAIR_WEIGHT = 6
"""What an error in the difference of a pair counts for, against one in a single value."""
WEIGHT_DECAY = 0.1


@dataclass
class Adam:
    network: ValueNetwork
    """It takes each feature less its `mean` and divided by its `spread`."""
    mean: Floats
    spread: Floats
    steps: int = 0
    moments: dict[int, tuple[Any, Any]] = field(default_factory=dict)

    @classmethod
    def new(
        cls,
        features: tuple[str, ...],
        hidden: Sequence[int],
        rows: Floats,
        generator: np.random.Generator,
    ) -> "Adam":
        """With random weights, for features like these `rows`."""
        sizes = (len(features), *hidden, 2)
        layers = [generator.normal(0, a**-0.5 / 2, (a + 1, b)) for a, b in pairwise(sizes)]
        network = ValueNetwork(features, [layer.astype(np.float32) for layer in layers])
        return cls(network, rows.mean(0), rows.std(0) + 0.1)

    def fitted(self) -> ValueNetwork:
        """The same network, for features as they come."""
        first, *others = self.network.layers
        weights = first[:-1] / self.spread[:, None]
        first = np.vstack([weights, first[-1] - self.mean @ weights])
        return self.network._replace(layers=[first, *others])

    def step(self, rows: Floats, targets: Floats, pairs: Floats, gaps: Floats, rate: float) -> None:
        """Toward `targets` for `rows`, and toward `gaps` between the two rows of each pair."""
        self.steps += 1
        together = (np.concatenate([rows, pairs[:, 0], pairs[:, 1]]) - self.mean) / self.spread
        *inputs, out = self.network.activations(together.astype(np.float32, copy=False))
        single, ahead, behind = np.split(predictions(out), [len(rows), len(rows) + len(pairs)])
        apart = PAIR_WEIGHT * (ahead - behind - gaps)
        error = np.concatenate([single - targets, apart, -apart]) * LOSS_WEIGHTS / len(rows)
        for depth, layer in reversed(list(enumerate(self.network.layers))):
            gradient = np.vstack([inputs[depth].T @ error, error.sum(0)])
            if depth:
                error = error @ layer[:-1].T * (inputs[depth] > 0)
            mean, square = self.moments.get(depth, (0, 0))
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            self.moments[depth] = mean, square
            scale = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-7
            layer -= rate * (mean / scale + WEIGHT_DECAY * layer)
