"""The levels' ratings: `uv run benchmarks/bots_ladder.py --save`.

Each level plays the two below it. The habits were tuned on deals from other seeds.
"""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from math import log10
from typing import Annotated, NamedTuple

import typer

from tilerummy.arena import Tournament
from tilerummy.arena.workers import local_cores
from tilerummy.bots import LEVELS, ratings, warm_up
from tilerummy.rules import PRESETS

ANCHOR, ANCHOR_RATING = "normal", 1200
"""Well below the top, so that a stronger expert leaves the other ratings where they are."""
FAR_SHARE = 5
"""Levels two apart play one round for so many that neighbours play."""
FIT_PASSES = 5000


class Duel(NamedTuple):
    preset: str
    upper: str
    lower: str
    rounds: int
    win_rate: float
    """The upper level's."""
    margin: float
    """Half the width of its 95% interval."""


def pairings(rounds: int) -> Iterator[tuple[str, str, str, int]]:
    for preset in PRESETS:
        for apart, count in (1, rounds), (2, max(rounds // FAR_SHARE, 2)):
            for lower, upper in zip(LEVELS, LEVELS[apart:], strict=False):
                yield preset, upper, lower, count


def play(preset: str, upper: str, lower: str, rounds: int, seed: int, pool: Executor) -> Duel:
    results = Tournament((upper, lower), PRESETS[preset], rounds, seed).run(pool)
    if results.forfeits:
        raise SystemExit(str(results.forfeits[0]))
    record = results.players[0]
    low, high = record.win_interval
    rate, margin = round(record.win_rate, 4), round((high - low) / 2, 4)
    return Duel(preset, upper, lower, results.games, rate, margin)


def fitted(duels: Sequence[Duel]) -> dict[str, int]:
    """The likeliest ratings, to the nearest ten: Zermelo's iteration for a Bradley-Terry model."""
    strengths = dict.fromkeys(map(str, LEVELS), 1.0)
    for _ in range(FIT_PASSES):
        for level in strengths:
            won = weight = 0.0
            for duel in (d for d in duels if level in (d.upper, d.lower)):
                won += duel.rounds * (duel.win_rate if level == duel.upper else 1 - duel.win_rate)
                weight += duel.rounds / (strengths[duel.upper] + strengths[duel.lower])
            strengths[level] = max(won, 0.5) / weight  # A level that never won has no rating.
    return {
        level: round(round(ANCHOR_RATING + ratings.SCALE * log10(strength / strengths[ANCHOR])), -1)
        for level, strength in strengths.items()
    }


def saved_duels() -> list[Duel]:
    return [Duel(**duel) for duel in json.loads(ratings.FILE.read_text("utf-8"))["duels"]]


def main(
    rounds: int = 2000,
    seed: int = 2027,
    jobs: int | None = None,
    only: Annotated[
        list[str] | None, typer.Option(help="Play this level's duels, and keep the saved others.")
    ] = None,
    save: Annotated[bool, typer.Option(help="Replace the shipped ratings.")] = False,
) -> None:
    if unknown := set(only or ()) - set(LEVELS):
        raise typer.BadParameter(f"There is no level called {min(unknown)}.")
    warm_up()
    saved = {duel[:3]: duel for duel in saved_duels()}
    duels = []
    print("| Rules | Level | Against | Rounds | Wins |\n|---|---|---|--:|--:|")
    with local_cores(jobs) as pool:
        for pairing in pairings(rounds):
            kept = only and set(only).isdisjoint(pairing) and saved.get(pairing[:3])
            duels.append(duel := kept or play(*pairing, seed, pool))
            wins = f"{duel.win_rate:.1%} ± {100 * duel.margin:.1f}"
            print("|", " | ".join([*duel[:3], f"{duel.rounds:,}", wins]), "|", flush=True)

    found = {preset: fitted([d for d in duels if d.preset == preset]) for preset in PRESETS}
    print(f"\n| Rules | {' | '.join(LEVELS)} |\n|---|{'--:|' * len(LEVELS)}")
    for preset, by_level in found.items():
        print(f"| {preset} | {' | '.join(map(str, by_level.values()))} |")
    if save:
        document = {"ratings": found, "duels": [duel._asdict() for duel in duels]}
        ratings.FILE.write_text(json.dumps(document, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
