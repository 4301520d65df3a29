"""Thinking times and self-play speed, in CPU time: `uv run benchmarks/bots_speed.py`."""

from dataclasses import replace
from random import Random
from time import process_time

import numpy as np

from tilerummy.arena import Tournament
from tilerummy.bots import LEVELS, make_bot, warm_up
from tilerummy.rules import CLASSIC, GREEK, PRESETS, Round, Rules, shuffled, view
from tilerummy.rules.options import CHOICES

ROUNDS = 60
SELF_PLAY_ROUNDS = 1000


def house_rules(chance: Random) -> Rules:
    return Rules(**{name: chance.choice(choices) for name, choices in CHOICES.items()})


TABLES = {
    "greek": lambda chance: GREEK,
    "classic": lambda chance: CLASSIC,
    "classic, 160 tiles": lambda chance: replace(CLASSIC, tiles=160),
    "random house rules": house_rules,
}


def turn_times_ms(level: str, rules: Rules, chance: Random) -> list[float]:
    """The thinking time of each of a level's turns in one round, at a table of mixed levels."""
    names = [level, *chance.choices(LEVELS, k=chance.randrange(1, rules.max_seats))]
    bots = [make_bot(name) for name in names]
    state = Round.deal(rules, shuffled(rules, chance.getrandbits(64)), len(bots))
    times = []
    while not state.over:
        seat, spent = state.turn, 0.0
        while state.turn == seat and not state.over:
            seen, start = view(state, seat), process_time()
            action = bots[seat].act(seen)
            spent += process_time() - start
            state = state.apply(seat, action)
        if names[seat] == level:
            times.append(spent * 1000)
    return times


def main() -> None:
    warm_up()
    print("| Rules | Level | Turns | Mean, ms | p99, ms | Slowest, ms |\n|---|---|--:|--:|--:|--:|")
    for name, pick_rules in TABLES.items():
        for level in LEVELS:
            chance = Random(name)
            rounds = [turn_times_ms(level, pick_rules(chance), chance) for _ in range(ROUNDS)]
            times = np.concatenate(rounds)
            figures = f"{times.mean():.2f} | {np.percentile(times, 99):.1f} | {times.max():.1f}"
            print(f"| {name} | {level} | {len(times):,} | {figures} |", flush=True)

    print("\n| Rules | Two-player baseline rounds a second |\n|---|--:|")
    for name, rules in PRESETS.items():
        start = process_time()
        Tournament(("baseline", "baseline"), rules, SELF_PLAY_ROUNDS).run()
        print(f"| {name} | {SELF_PLAY_ROUNDS / (process_time() - start):.0f} |")


if __name__ == "__main__":
    main()
