"""Fit a critic by playing: `uv run scripts/train_bots.py greek`, and the same for `classic`.

The expert plays batches of rounds with its present critic, now and then trying another choice.
After each batch the critic is moved toward what followed each choice (TD(λ) on recent rounds).
The weights are written into the package after every batch.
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
from tilerummy.bots.critic import POINTS_UNIT, Critic, weights_file
from tilerummy.bots.expert import Expert, Hard
from tilerummy.bots.figures import ROW_LENGTH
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
    """An expert that notes its choices, and strays from the best one now and then."""

    def __init__(self, critic: Critic, chance: Random, straying: float) -> None:
        super().__init__()
        self.critic, self.chance, self.straying = critic, chance, straying
        self.notes: list[tuple[np.ndarray, np.ndarray, bool, bool]] = []
        self.played = False

    def choose(self, view, rows):
        worth = self.critic.worth(rows)
        taken = best = int(worth.argmax())
        if self.chance.random() < self.straying:
            # The first two plays are to lay nothing and to lay all, which matter most.
            among = 2 if view.phase == "play" and self.chance.random() < 0.5 else len(rows)
            taken = self.chance.randrange(min(among, len(rows)))
        same_turn = view.phase == "discard" and self.played
        self.played = view.phase == "play" and view.rules.draw == "always"
        self.notes.append((rows[taken].copy(), rows[best].copy(), taken != best, same_turn))
        return taken


class HardLearner(Learner, Hard):
    """`Hard`, discarding by the critic that is being fitted."""


RIVALS = {
    True: {Baseline: 40, Hoarder: 8, Miser: 7, HardLearner: 30, Learner: 15},
    False: {Baseline: 30, Hoarder: 20, Miser: 35, Learner: 15},
}
"""How often each fills the other seats, with discards and without. The critic is not told which."""


@dataclass
class Batch:
    """The noted choices of some rounds, in order."""

    taken: np.ndarray
    best: np.ndarray
    strayed: np.ndarray
    same_turn: np.ndarray
    last: np.ndarray
    outcome: np.ndarray

    def targets(self, critic: Critic) -> np.ndarray:
        """Each choice's λ-return, which is cut short where the learner strayed."""
        value = critic.forecast(self.best)
        # A discard's figures no longer show what was just laid, so a play looks past them.
        trust = np.where(self.same_turn, 1, LAMBDA) * ~self.strayed
        trust, last = trust[1:, None].astype(np.float32), self.last[:-1, None]
        targets = self.outcome.copy()
        for _ in range(12):
            onward = trust * targets[1:] + (1 - trust) * value[1:]
            targets[:-1] = np.where(last, self.outcome[:-1], onward)
        return targets


def some_rules(preset: Rules, chance: Random) -> Rules:
    """Mostly the preset. Otherwise a few options differ, so that the critic knows those too."""
    if chance.random() > HOUSE_RULES_SHARE:
        return preset
    names = chance.sample([name for name in CHOICES if name not in ("discard", "scoring")], 2)
    return replace(preset, **{name: chance.choice(CHOICES[name]) for name in names})


def play_batch(preset: Rules, critic: Critic, chance: Random, straying: float) -> Batch:
    notes, last, outcomes = [], [], []
    for _ in range(BATCH_ROUNDS):
        rules, seats = some_rules(preset, chance), chance.choice(SEATS)
        rivals = RIVALS[rules.discard]
        rival = chance.choices(list(rivals), list(rivals.values()))[0]
        bots = [Learner(critic, chance, straying)]
        bots += [
            rival(critic, chance, 0) if issubclass(rival, Learner) else rival()
            for _ in range(1, seats)
        ]
        order = shuffled(rules, f"training/{chance.random()}")
        state = Round.deal(rules, order, seats, chance.randrange(seats))
        score, forfeit = play_round(state, [lambda bot=bot: bot for bot in bots])
        if forfeit:
            raise RuntimeError(forfeit[1])
        for seat, bot in enumerate(bots):
            if type(bot) is Learner and bot.notes:
                lead = (sum(score.totals) - score.totals[seat]) / (seats - 1) - score.totals[seat]
                won = (seat in score.winners) / len(score.winners)
                notes += bot.notes
                last += [False] * (len(bot.notes) - 1) + [True]
                outcomes += [(won, lead / POINTS_UNIT)] * len(bot.notes)
    columns = (np.array(column) for column in zip(*notes, strict=True))
    return Batch(*columns, np.array(last), np.array(outcomes, np.float32))


@dataclass
class Adam:
    """Gradient steps on a critic: cross-entropy for the win, squared error for the lead."""

    critic: Critic
    steps: int = 0
    moments: dict[int, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def step(self, rows: np.ndarray, targets: np.ndarray, rate: float) -> None:
        self.steps += 1
        inputs = self.critic.activations(rows)[:-1]
        error = (self.critic.forecast(rows) - targets) * np.float32([1, 0.5]) / len(rows)
        for depth, layer in reversed(list(enumerate(self.critic.layers))):
            slope = np.vstack([inputs[depth].T @ error, error.sum(0)])
            if depth:
                error = error @ layer[:-1].T * (inputs[depth] > 0)
            mean, square = self.moments.get(depth, (0, 0))
            mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
            self.moments[depth] = mean, square
            scale = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-7
            layer -= rate * (mean / scale + 0.02 * layer)


def new_critic(preset: Rules, generator: np.random.Generator) -> Critic:
    sizes = (ROW_LENGTH[preset.discard], *HIDDEN, 2)
    layers = [generator.normal(0, a**-0.5, (a + 1, b)) for a, b in pairwise(sizes)]
    layers[-1] *= 0.1
    return Critic([layer.astype(np.float32) for layer in layers])


def main(
    preset: str,
    batches: int = 60,
    seed: int = 0,
    rate: Annotated[float, typer.Option(help="Falls to a fifth of this by the end.")] = 0.002,
    start: Annotated[Path | None, typer.Option(help="Go on from these weights.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the weights here instead.")] = None,
) -> None:
    rules, chance, generator = house_rules(preset), Random(seed), np.random.default_rng(seed)
    critic = Critic.load(start) if start else new_critic(rules, generator)
    adam, recent = Adam(critic), deque[Batch](maxlen=KEPT_BATCHES)
    for number in range(batches):
        left = 1 - number / batches
        recent.append(play_batch(rules, critic, chance, straying=0.02 + 0.03 * left))
        rows = np.concatenate([batch.taken for batch in recent])
        targets = np.concatenate([batch.targets(critic) for batch in recent])
        steps = min(STEPS, 3 * len(rows) // STEP_ROWS)
        for step in range(steps):
            # Slowing to a stop leaves little noise, which would blur choices that are close.
            picks = generator.integers(len(rows), size=STEP_ROWS)
            adam.step(rows[picks], targets[picks], rate * (0.2 + 0.8 * left) * (1 - step / steps))
        critic.save(out or weights_file(rules.discard))
        won, lead = recent[-1].outcome[recent[-1].last].mean(0)
        print(f"{number + 1}: won {won:.1%}, lead {lead * POINTS_UNIT:.1f}, {process_time():.0f} s")


if __name__ == "__main__":
    typer.run(main)
