"""How true the chance of winning is: `uv run benchmarks/win_chance.py`.

Experts play rounds that training never saw. Before one action in `--every`, a seat picked at random
is asked for its chance. The calibration error is the mean gap between what was said and what came
true, over ten bins of equal width. The constant to beat is one over the number of seats.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
import typer

from tilerummy.bots import make_bot
from tilerummy.coach import win_chance
from tilerummy.rules import PRESETS, Round, Rules, score_round, shuffled, view

BINS = 10


def forecasts(rules: Rules, seats: int, seed: str, every: int) -> Iterator[tuple[float, float]]:
    """Chances from one round, each with that seat's share of the win."""
    expert, chance, said = make_bot("expert"), Random(f"asking/{seed}"), []
    state = Round.deal(rules, shuffled(rules, seed), seats)
    while not state.over:
        if not chance.randrange(every):
            seat = chance.randrange(seats)
            said.append((seat, win_chance(view(state, seat))))
        state = state.advance(expert.act(view(state, state.turn)))
    winners = score_round(state.racks, rules).winners
    for seat, forecast in said:
        yield forecast, (seat in winners) / len(winners)


def calibration_error(said: np.ndarray, won: np.ndarray) -> float:
    bins = np.minimum(said * BINS, BINS - 1).astype(int)
    return np.abs(np.bincount(bins, said - won)).sum() / len(said)


def main(rounds: int = 600, every: int = 4, seed: int = 2027, preset: str | None = None) -> None:
    print("| Rules | Seats | Chances | Mean | Calibration error | Brier | Constant's | Better by |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in [preset] if preset else PRESETS:
        for seats in 2, 3, 4:
            seeds = (f"chance/{seed}/{seats}/{number}" for number in range(rounds))
            pairs = [pair for one in seeds for pair in forecasts(PRESETS[name], seats, one, every)]
            said, won = np.array(pairs).T
            brier, constant = ((said - won) ** 2).mean(), ((1 / seats - won) ** 2).mean()
            print(
                f"| {name} | {seats} | {len(said):,} | {said.mean():.1%} "
                f"| {calibration_error(said, won):.3f} | {brier:.3f} | {constant:.3f} "
                f"| {1 - brier / constant:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
