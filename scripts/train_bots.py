"""Fit a value network by playing: `uv run scripts/train_bots.py greek`, or `classic`.

The expert plays batches of rounds with its present network, now and then trying another choice.
After each batch the network is moved toward what followed each choice (TD(λ) on recent rounds).
The weights are written into the package after every batch, with the names of their features.
"""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from random import Random
from time import process_time
from typing import Annotated

import numpy as np
import typer

from tilerummy.arena.games import play_round
from tilerummy.bots.expert.features.rows import FEATURE_NAMES
from tilerummy.bots.expert.network import POINTS_UNIT, ValueNetwork, weights_file
from tilerummy.bots.expert.player import Expert, Hard
from tilerummy.bots.greedy import Baseline, Hoarder, Miser
from tilerummy.rules import Round, Rules, house_rules, shuffled
from tilerummy.rules.options import CHOICES

HIDDEN = (96, 48)
LAMBDA = 0.5
BATCH_ROUNDS = 1500
KEPT_BATCHES = 20
STEP_ROWS = 1024
STEPS = 500
HOUSE_RULES_SHARE = 0.12
SEATS = (2, 2, 2, 2, 3, 4, 4)


class Learner(Expert):
    """An expert that records its choices, and now and then explores one that is not the best."""

    def __init__(self, network: ValueNetwork, chance: Random, exploration: float) -> None:
        super().__init__()
        self.network, self.chance, self.exploration = network, chance, exploration
        self.choices: list[tuple[np.ndarray, np.ndarray, bool, bool]] = []
        self.played = False

    def choose(self, view, rows):
        values = self.network.values(rows)
        taken = best = int(values.argmax())
        if self.chance.random() < self.exploration:
            # The first two plays are to lay nothing and to lay all, which matter most.
            among = 2 if view.phase == "play" and self.chance.random() < 0.5 else len(rows)
            taken = self.chance.randrange(min(among, len(rows)))
        same_turn = view.phase == "discard" and self.played
        self.played = view.phase == "play" and view.rules.draw == "always"
        self.choices.append((rows[taken].copy(), rows[best].copy(), taken != best, same_turn))
        return taken


class HardLearner(Learner, Hard):
    """`Hard`, discarding by the network that is being fitted."""


_TOLD = "opening_minimum", "opening", "table_on_opening", "rearrange", "joker_penalty", "tiles"
VARIED = {name: CHOICES[name] for name in _TOLD} | {"draw": ("always", "if-no-play")}
"""The options that the features tell a network of, with the values that they tell apart."""

RIVALS = {
    True: {Baseline: 40, Hoarder: 8, Miser: 7, HardLearner: 30, Learner: 15},
    False: {Baseline: 30, Hoarder: 20, Miser: 35, Learner: 15},
}
"""How often each fills the other seats, with discards and without. No feature tells which."""


@dataclass
class Batch:
    """The recorded choices of some rounds, in order."""

    taken: np.ndarray
    """The features of the candidate that was taken."""
    best: np.ndarray
    """Those of the one that the network valued highest."""
    explored: np.ndarray
    same_turn: np.ndarray
    """Whether it is a discard that follows the choice of a play."""
    last: np.ndarray
    """Whether it is the seat's last choice of its round."""
    outcome: np.ndarray
    """The seat's share of the win, and its lead."""

    def targets(self, network: ValueNetwork) -> np.ndarray:
        """Each choice's λ-return, which is cut short where the learner explored."""
        value = network.predict(self.best)
        # A discard's features no longer show what was just laid, so a play's target skips them.
        decay = np.where(self.same_turn, 1, LAMBDA) * ~self.explored
        decay, last = decay[1:, None].astype(np.float32), self.last[:-1, None]
        targets = self.outcome.copy()
        for _ in range(12):
            onward = decay * targets[1:] + (1 - decay) * value[1:]
            targets[:-1] = np.where(last, self.outcome[:-1], onward)
        return targets


def some_rules(preset: Rules, chance: Random) -> Rules:
    """Mostly the preset. Otherwise a few options differ, so that the network knows those too."""
    if chance.random() > HOUSE_RULES_SHARE:
        return preset
    names = chance.sample(list(VARIED), 2)
    return replace(preset, **{name: chance.choice(VARIED[name]) for name in names})


def play_batch(preset: Rules, network: ValueNetwork, chance: Random, exploration: float) -> Batch:
    choices, last, outcomes = [], [], []
    for _ in range(BATCH_ROUNDS):
        rules, seats = some_rules(preset, chance), chance.choice(SEATS)
        rivals = RIVALS[rules.discard]
        rival = chance.choices(list(rivals), list(rivals.values()))[0]
        bots = [Learner(network, chance, exploration)]
        bots += [
            rival(network, chance, 0) if issubclass(rival, Learner) else rival()
            for _ in range(1, seats)
        ]
        order = shuffled(rules, f"training/{chance.random()}")
        state = Round.deal(rules, order, seats, chance.randrange(seats))
        score, forfeit = play_round(state, [lambda bot=bot: bot for bot in bots])
        if forfeit:
            raise RuntimeError(forfeit[1])
        for seat, bot in enumerate(bots):
            if type(bot) is Learner and bot.choices:
                lead = (sum(score.totals) - score.totals[seat]) / (seats - 1) - score.totals[seat]
                won = (seat in score.winners) / len(score.winners)
                choices += bot.choices
                last += [False] * (len(bot.choices) - 1) + [True]
                outcomes += [(won, lead / POINTS_UNIT)] * len(bot.choices)
    columns = (np.array(column) for column in zip(*choices, strict=True))
    return Batch(*columns, np.array(last), np.array(outcomes, np.float32))


@dataclass
class Adam:
    """Gradient steps on a network: cross-entropy for the win, squared error for the lead."""

    network: ValueNetwork
    steps: int = 0
    moments: dict[int, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def step(self, rows: np.ndarray, targets: np.ndarray, rate: float) -> None:
        self.steps += 1
        inputs = self.network.activations(rows)[:-1]
        error = (self.network.predict(rows) - targets) * np.float32([1, 0.5]) / len(rows)
        for depth, layer in reversed(list(enumerate(self.network.layers))):
            gradient = np.vstack([inputs[depth].T @ error, error.sum(0)])
            if depth:
                error = error @ layer[:-1].T * (inputs[depth] > 0)
            mean, square = self.moments.get(depth, (0, 0))
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            self.moments[depth] = mean, square
            scale = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-7
            layer -= rate * (mean / scale + 0.02 * layer)


def new_network(preset: Rules, generator: np.random.Generator) -> ValueNetwork:
    features = FEATURE_NAMES[preset.discard]
    sizes = (len(features), *HIDDEN, 2)
    layers = [generator.normal(0, a**-0.5, (a + 1, b)) for a, b in pairwise(sizes)]
    layers[-1] *= 0.1
    return ValueNetwork(features, [layer.astype(np.float32) for layer in layers])


def main(
    preset: str,
    batches: int = 60,
    seed: int = 0,
    rate: Annotated[float, typer.Option(help="Falls to a fifth of this by the end.")] = 0.002,
    start: Annotated[Path | None, typer.Option(help="Go on from these weights.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the weights here instead.")] = None,
) -> None:
    rules, chance, generator = house_rules(preset), Random(seed), np.random.default_rng(seed)
    network = (
        new_network(rules, generator)
        if start is None
        else ValueNetwork.load(start, FEATURE_NAMES[rules.discard])
    )
    adam, recent = Adam(network), deque[Batch](maxlen=KEPT_BATCHES)
    for number in range(batches):
        left = 1 - number / batches
        recent.append(play_batch(rules, network, chance, exploration=0.02 + 0.03 * left))
        rows = np.concatenate([batch.taken for batch in recent])
        targets = np.concatenate([batch.targets(network) for batch in recent])
        steps = min(STEPS, 3 * len(rows) // STEP_ROWS)
        for step in range(steps):
            # The rate falls to 0 within each batch, since noise would blur close choices.
            picks = generator.integers(len(rows), size=STEP_ROWS)
            adam.step(rows[picks], targets[picks], rate * (0.2 + 0.8 * left) * (1 - step / steps))
        network.save(out or weights_file(rules.discard))
        won, lead = recent[-1].outcome[recent[-1].last].mean(0)
        print(f"{number + 1}: won {won:.1%}, lead {lead * POINTS_UNIT:.1f}, {process_time():.0f} s")


if __name__ == "__main__":
    typer.run(main)
