"""How true the chance of winning is: `uv run benchmarks/win_chance.py`.

Experts play rounds that training never saw. Before one action in `--every`, a seat picked at random
is asked for its chance. The calibration error is the mean gap between what was said and what came
true, over ten bins of equal width. The constant to beat is one over the number of seats.
"""

import numpy as np
import typer

from tilerummy.bots.expert.calibration import SEATS
from tilerummy.bots.expert.training.calibrating import sampled_views
from tilerummy.coach import win_chance
from tilerummy.rules import PRESETS

BINS = 10


def calibration_error(said: np.ndarray, won: np.ndarray) -> float:
    bins = np.minimum(said * BINS, BINS - 1).astype(int)
    return np.abs(np.bincount(bins, said - won)).sum() / len(said)


def main(rounds: int = 2000, every: int = 4, seed: int = 2027, preset: str | None = None) -> None:
    print("| Rules | Seats | Chances | Mean | Calibration error | Brier | Constant's | Better by |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in [preset] if preset else PRESETS:
        for seats in SEATS:
            seeds = (f"chance/{seed}/{seats}/{number}" for number in range(rounds))
            samples = (sampled_views(PRESETS[name], seats, one, every) for one in seeds)
            triples = [
                (number, win_chance(seen), share)
                for number, sample in enumerate(samples)
                for seen, share in sample
            ]
            numbers, said, won = np.array(triples).T
            brier, constant = ((said - won) ** 2).mean(), ((1 / seats - won) ** 2).mean()
            # The chances of one round share its result, so each round counts as one sample.
            spread = (said - won) ** 2 - brier / constant * (1 / seats - won) ** 2
            margin = 2 * np.linalg.norm(np.bincount(numbers.astype(int), spread))
            margin /= constant * len(said)
            print(
                f"| {name} | {seats} | {len(said):,} | {said.mean():.1%} "
                f"| {calibration_error(said, won):.3f} | {brier:.3f} | {constant:.3f} "
                f"| {1 - brier / constant:.1%} ± {100 * margin:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
