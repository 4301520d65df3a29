"""Fit a value network by self-play: `uv run scripts/train_bots.py greek`, or `classic`.

Experts play batches of rounds with the present network. After each batch it is moved toward what
followed each choice (TD(λ) on recent rounds), and written into the package with the names of its
features. The defaults give the shipped weights, on the same kind of processor.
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

from tilerummy import solve
from tilerummy.bots.expert.candidates import Candidate
from tilerummy.bots.expert.choices import prospects
from tilerummy.bots.expert.endgame import is_endgame
from tilerummy.bots.expert.features.rows import FEATURE_NAMES, FeatureRows
from tilerummy.bots.expert.network import POINTS_UNIT, ValueNetwork, predictions, weights_file
from tilerummy.bots.expert.player import Expert
from tilerummy.bots.greedy import cannot_open
from tilerummy.rules import (
    JOKER,
    Position,
    Round,
    Rules,
    Tiles,
    house_rules,
    score_round,
    shuffled,
    view,
)
from tilerummy.rules.options import CHOICES

HIDDEN = (48, 24)
LAMBDA = {True: 0.5, False: 0.85}
"""With discards and without. Rounds without are longer, and a turn changes little."""
BATCHES = {True: 26, False: 17}
COOLING = {True: 44, False: 20}
"""Over so many batches, the rate falls to a tenth."""
BATCH_ROUNDS = 500
KEPT_BATCHES = 32
STEP_ROWS = 512
STEPS = 1200
WEIGHT_DECAY = 0.1
HOUSE_RULES_SHARE = 0.1
SEATS = {True: (2, 2, 2, 2, 2, 3, 4), False: (2, 2, 3, 3, 4, 4)}
HABITS = {"expert": 70, "restless": 18, "steady": 12}
"""How often a round's first seat plays so. The others are experts, whose chances are to be true."""
WIN_IN_POINTS, PATIENCE = 400, 0.005
"""A learner's own, so that the expert's `preferences` can be tuned without a new fit."""
RESTLESSNESS, SLIPS = 0.15, 0.005
"""How often a restless seat makes a play at random, and how often any seat a discard."""
IDLE_SHARE = 0.06
"""Before this share of the actions, a seat that has nothing to choose notes its position."""
WEIGHED_SHARE = {True: 0.45, False: 0.3}
"""The share of turns on which a learner weighs its plays, with discards and without."""
MOST_PLAYS = 6
FIRST_GUESS = {
    "routes.one_draw": 1,
    "routes.three_draws": 1,
    "table.laid": -1,
    "held.opened": 0.75,
    "action.passes": -1,
}
GUESSED_BATCHES = {True: 6, False: 2}
"""So many batches are played by those weights, since a network needs some rounds to do as well."""

_TOLD = "opening_minimum", "opening", "table_on_opening", "rearrange", "joker_penalty", "tiles"
VARIED = {name: CHOICES[name] for name in _TOLD} | {"draw": ("always", "if-no-play")}
"""The options that the features tell a network of, with the values that they tell apart."""


class Learner(Expert):
    """An expert that records its choices, and may have a habit that shows what others are worth."""

    def __init__(self, network: ValueNetwork, chance: Random, habit: str) -> None:
        super().__init__()
        self.network, self.chance, self.habit = network, chance, habit
        self.records: list[tuple[np.ndarray, np.ndarray, bool, bool]] = []
        self.played, self.fullest = False, 0

    def play(self, view):
        """Weighing plays takes most of the time, and one that is put off a turn loses little."""
        early = sum(view.stack_sizes) > 2 * len(view.rack_sizes)
        if (
            early
            and self.habit != "steady"
            and self.chance.random() > WEIGHED_SHARE[view.rules.discard]
        ):
            best = solve(Position(view.table, view.rack), view.rules, tidy=False)
            if not best or len(best.tiles) < len(view.rack):
                self.played = False
                return None
        return super().play(view)

    def plays_to_weigh(self, view, best):
        """A long rack has dozens of small plays, and a few of them teach as much."""
        plays = super().plays_to_weigh(view, best)
        plays[3:] = self.chance.sample(plays[3:], min(len(plays[3:]), MOST_PLAYS - 3))
        self.fullest = max(
            range(len(plays)), key=lambda i: len(plays[i].laid) * (JOKER not in plays[i].laid)
        )
        return plays

    def choose(self, view, rows):
        lays = rows[:, self.network.features.index("table.laid")] > 0
        values = self.network.predict(rows) @ np.float32([1, POINTS_UNIT / WIN_IN_POINTS])
        taken = best = int((values - np.float32(PATIENCE) * lays).argmax())
        if view.phase == "discard":
            taken = self.chance.randrange(len(rows)) if self.chance.random() < SLIPS else best
        elif self.habit == "steady":
            taken = self.fullest
        elif self.habit == "restless" and self.chance.random() < RESTLESSNESS:
            taken = self.chance.randrange(len(rows))
        # A discard's features no longer show what was just laid, so a play's target skips them.
        skipped = view.phase == "discard" and self.played
        self.played = view.phase == "play" and view.rules.draw == "always"
        self.records.append((rows[taken].copy(), rows[best].copy(), taken != best, skipped))
        return taken

    def note(self, view) -> None:
        """Record a position that `prospects` may be asked about, although there is no choice."""
        rows = FeatureRows(view)
        if view.seat != view.turn:
            [row] = rows.for_waiting()
        elif view.phase == "draw" or (view.phase == "play" and cannot_open(view)):
            [row] = rows.for_plays([Candidate(Tiles(), view.table)], None)
        else:
            return
        self.records.append((row, row, False, True))


@dataclass
class Batch:
    """The records of some rounds, seat by seat and in order."""

    taken: np.ndarray
    """The features of the candidate that was taken."""
    best: np.ndarray
    """Those of the one that the network valued highest."""
    explored: np.ndarray
    skipped: np.ndarray
    """Whether earlier targets should look past its value, to what followed."""
    last: np.ndarray
    """Whether it is the seat's last record of its round."""
    outcome: np.ndarray
    """The seat's share of the win, and its lead."""

    def targets(self, network: ValueNetwork, decay: float) -> np.ndarray:
        """Each record's λ-return, which is cut short where the learner explored."""
        value = network.predict(self.best)
        decays = (np.where(self.skipped, 1, decay) * ~self.explored)[1:, None].astype(np.float32)
        # A target is `known`, plus `share` of a later one. Each pass looks twice as far ahead.
        known, share = self.outcome.copy(), np.zeros((len(value), 1), np.float32)
        last = self.last[:-1, None]
        known[:-1], share[:-1] = (
            np.where(last, known[:-1], (1 - decays) * value[1:]),
            decays * ~last,
        )
        for ahead in 1 << np.arange(7):
            known[:-ahead] += share[:-ahead] * known[ahead:]
            share[:-ahead] = share[:-ahead] * share[ahead:]
        return known


def some_rules(preset: Rules, chance: Random) -> Rules:
    """Mostly the preset. Otherwise a few options differ, so that the network knows those too."""
    if chance.random() > HOUSE_RULES_SHARE:
        return preset
    names = chance.sample(list(VARIED), 2)
    return replace(preset, **{name: chance.choice(VARIED[name]) for name in names})


def play_round(state: Round, bots: list[Learner], chance: Random) -> list[tuple[float, float]]:
    """Each seat's share of the win, and its lead. An endgame is judged rather than played."""
    while not state.over:
        seen = view(state, state.turn)
        if is_endgame(seen):
            won, lead = prospects(seen)
            return [(won, lead), (1 - won, -lead)][:: -1 if state.turn else 1]
        if chance.random() < IDLE_SHARE * len(bots):
            seat = chance.randrange(len(bots))
            bots[seat].note(view(state, seat))
        state = state.advance(bots[state.turn].act(seen))
    score = score_round(state.racks, state.rules)
    return [
        (
            (seat in score.winners) / len(score.winners),
            (sum(score.totals) - total) / (len(bots) - 1) - total,
        )
        for seat, total in enumerate(score.totals)
    ]


def play_batch(preset: Rules, network: ValueNetwork, chance: Random) -> Batch:
    records, last, outcomes = [], [], []
    for _ in range(BATCH_ROUNDS):
        rules, seats = some_rules(preset, chance), chance.choice(SEATS[preset.discard])
        habits = chance.choices(list(HABITS), list(HABITS.values())) + ["expert"] * (seats - 1)
        bots = [Learner(network, chance, habit) for habit in habits]
        order = shuffled(rules, f"training/{chance.random()}")
        state = Round.deal(rules, order, seats, chance.randrange(seats))
        for bot, (won, lead) in zip(bots, play_round(state, bots, chance), strict=True):
            records += bot.records
            last += [record is bot.records[-1] for record in bot.records]
            outcomes += [(won, lead / POINTS_UNIT)] * len(bot.records)
    columns = (np.array(column) for column in zip(*records, strict=True))
    return Batch(*columns, np.array(last), np.array(outcomes, np.float32))


@dataclass
class Adam:
    """Gradient steps on a network: cross-entropy for the win, squared error for the lead."""

    network: ValueNetwork
    """It takes each feature less its `mean` and divided by its `spread`."""
    mean: np.ndarray
    spread: np.ndarray
    steps: int = 0
    moments: dict[int, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    @classmethod
    def new(cls, features: tuple[str, ...], rows: np.ndarray, generator) -> "Adam":
        sizes = (len(features), *HIDDEN, 2)
        layers = [generator.normal(0, a**-0.5 / 2, (a + 1, b)) for a, b in pairwise(sizes)]
        network = ValueNetwork(features, [layer.astype(np.float32) for layer in layers])
        return cls(network, rows.mean(0), rows.std(0) + 0.1)

    def fitted(self) -> ValueNetwork:
        """The same network, for features as they come."""
        first, *others = self.network.layers
        weights = first[:-1] / self.spread[:, None]
        first = np.vstack([weights, first[-1] - self.mean @ weights])
        return self.network._replace(layers=[first, *others])

    def step(self, rows: np.ndarray, targets: np.ndarray, rate: float) -> None:
        self.steps += 1
        *inputs, out = self.network.activations((rows - self.mean) / self.spread)
        error = (predictions(out) - targets) * np.float32([1, 0.15]) / len(rows)
        for depth, layer in reversed(list(enumerate(self.network.layers))):
            gradient = np.vstack([inputs[depth].T @ error, error.sum(0)])
            if depth:
                error = error @ layer[:-1].T * (inputs[depth] > 0)
            mean, square = self.moments.get(depth, (0, 0))
            mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
            self.moments[depth] = mean, square
            scale = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-7
            layer -= rate * (mean / scale + WEIGHT_DECAY * layer)


def first_guess(features: tuple[str, ...]) -> ValueNetwork:
    weights = [(0, FIRST_GUESS.get(name, 0)) for name in (*features, "bias")]
    return ValueNetwork(features, [np.float32(weights) * 10])


def main(
    preset: str,
    batches: Annotated[int | None, typer.Option(help=f"Of {BATCH_ROUNDS} rounds each.")] = None,
    seed: int = 0,
    rate: Annotated[float, typer.Option(help="Of learning, in the first batch.")] = 0.003,
    out: Annotated[Path | None, typer.Option(help="Write the weights here instead.")] = None,
) -> None:
    rules, chance, generator = house_rules(preset), Random(seed), np.random.default_rng(seed)
    features, batches = FEATURE_NAMES[rules.discard], batches or BATCHES[rules.discard]
    network, adam, recent = first_guess(features), None, deque[Batch](maxlen=KEPT_BATCHES)
    for number in range(batches):
        recent.append(play_batch(rules, network, chance))
        if len(recent) > number * 4 // 5 + 1:  # The earliest rounds were played worst.
            recent.popleft()
        rows = np.concatenate([batch.taken for batch in recent])
        adam = adam or Adam.new(features, rows, generator)
        decay = LAMBDA[rules.discard] if number else 1
        targets = np.concatenate([batch.targets(adam.fitted(), decay) for batch in recent])
        steps = min(STEPS, 2 * len(rows) // STEP_ROWS + 1)
        for step in range(steps):
            # The rate falls to 0 within each batch, since noise would blur close choices.
            picks = generator.integers(len(rows), size=STEP_ROWS)
            falling = max(1 - 0.9 * number / COOLING[rules.discard], 0.1) * (1 - step / steps)
            adam.step(rows[picks], targets[picks], rate * falling)
        if number + 1 >= GUESSED_BATCHES[rules.discard]:
            network = adam.fitted()
        adam.fitted().save(out or weights_file(rules.discard))
        print(
            f"{number + 1}: {len(recent[-1].taken):,} records, {process_time():.0f} s", flush=True
        )


if __name__ == "__main__":
    typer.run(main)
