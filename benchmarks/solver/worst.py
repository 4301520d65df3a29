"""A hunt for the solver's slowest positions: random starts, then changes that make it slower.

uv run python -m benchmarks.solver.worst
"""

import argparse
import resource
import secrets
import time
from dataclasses import replace
from itertools import product
from random import Random

from tilerummy import CLASSIC, GREEK, Position, check, solve
from tilerummy.rules import Table, Tiles
from tilerummy.solver import warm_up

from .positions import random_meld, random_table

LIMITS_MS = {106: 100, 160: 2000}


def milliseconds(position, rules, objective, tidy):
    start = time.thread_time()
    play = solve(position, rules, objective, tidy)
    took = (time.thread_time() - start) * 1e3
    assert not play or not check(position, play.table, rules), (position, rules)
    return took


def random_case(rules, rng, opened):
    """From a bare table to a full one, and from a small rack to all the tiles that are left."""
    if not opened:
        rules = replace(
            rules,
            opening=rng.choice(["one-meld", "sum"]),
            opening_minimum=rng.choice([30, 45, 60]),
            table_on_opening=rng.random() < 0.7,
        )
    size = rng.randint(0, rules.tiles * 4 // 5)
    table = random_table(rules, rng, size, rng.choice([5, 8, 13]), rng.choice([0, 0.05, 0.7]))
    rest = rules.tile_set().without(table.tiles)
    rack = rng.sample(rest, min(len(rest), rng.randint(5, rules.tiles * 2 // 3)))
    return Position(table, Tiles(rack), opened), rules, rng.choice(["tiles", "points"])


def changed(position, rules, rng):
    table, rack = list(position.table), list(position.rack)
    for _ in range(rng.randint(1, 3)):
        pool = rules.tile_set().without([*Table(table).tiles, *rack])
        chance = rng.random()
        if chance < 0.35 and pool:
            rack.append(rng.choice(pool))
        elif chance < 0.7 and rack:
            rack.remove(rng.choice(rack))
        elif chance < 0.8 and table:
            rack += table.pop(rng.randrange(len(table)))
        elif meld := random_meld([*pool, *rack], rng, 13, 0.2):
            table.append(meld)
            rack = list(Tiles(rack).without(meld.without(pool)))
    return Position(Table(table), Tiles(rack), position.opened)


def hunt(rules, opened, tidy, seconds, rng):
    """The slowest case found in so much processor time, and its milliseconds."""
    start, slowest, worst = time.thread_time(), 0, None
    while (spent := time.thread_time() - start) < seconds:
        if spent < seconds / 3 or worst is None:
            case = random_case(rules, rng, opened)
        else:
            case = changed(*worst[:2], rng), *worst[1:]
        # A second timing keeps a hiccup of the machine from passing for a slow position.
        if milliseconds(*case, tidy) > slowest and (took := milliseconds(*case, tidy)) > slowest:
            slowest, worst = took, case
    return worst, slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--seconds", type=float, default=8, help="for each row")
    parser.add_argument("--show", action="store_true", help="print the positions too")
    options = parser.parse_args()
    rng = Random(options.seed)
    warm_up()
    print(f"Seed {options.seed}.\n\n| Set | Rules | Opened | Tidy | Slowest, ms | Limit, ms |")
    print("|---|---|---|---|--:|--:|")
    for size, preset, opened, tidy in product(
        LIMITS_MS, (CLASSIC, GREEK), (True, False), (False, True)
    ):
        case, took = hunt(replace(preset, tiles=size), opened, tidy, options.seconds, rng)
        limit = LIMITS_MS[size] * (2 if tidy else 1)
        print(f"| {size} | {preset.rearrange} | {opened} | {tidy} | {took:,.1f} | {limit:,} |")
        if options.show:
            print(case)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nPeak memory: {peak:.0f} MB (limit 300).")


if __name__ == "__main__":
    main()
