"""The expert's win rates: `uv run benchmarks/bots_strength.py`.

The table in the docs takes `--deals 1000`. Training never sees these deals: it shuffles from
seeds of another form.
"""

import typer

from tilerummy.arena import Tournament
from tilerummy.arena.workers import local_cores
from tilerummy.bots import warm_up
from tilerummy.rules import PRESETS

MATCHES = [
    ("expert", "baseline"),
    ("expert", "baseline", "baseline", "baseline"),
    ("expert", "hoarder"),
    ("expert", "miser"),
]


def main(deals: int = 200, seed: int = 2027, jobs: int | None = None) -> None:
    warm_up()
    print("| Rules | Bot | Against | Rounds | Wins | 95% interval | Its points | Theirs |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    with local_cores(jobs) as pool:
        for preset, rules in PRESETS.items():
            for bots in MATCHES:
                results = Tournament(bots, rules, deals * len(bots), seed).run(pool)
                if results.forfeits:
                    raise SystemExit(str(results.forfeits[0]))
                first, *others = results.players
                low, high = first.win_interval
                margin = first.points_interval[1] - first.points
                cells = [
                    preset,
                    first.bot,
                    f"{len(others)} × {bots[1]}" if len(others) > 1 else bots[1],
                    f"{results.games:,}",
                    f"{first.win_rate:.1%}",
                    f"{low:.1%} to {high:.1%}",
                    f"{first.points:.1f} ± {margin:.1f}",
                    f"{sum(other.points for other in others) / len(others):.1f}",
                ]
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
