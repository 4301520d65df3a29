"""The solver beside PyPI's rummikub-solver on GLPK, in one process on the same positions.

uv run --group bench python -m benchmarks.solver.speed
"""

import argparse
import os
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
from rummikub_solver import MILPSolver, RuleSet, SolverMode

from tilerummy import CLASSIC, GREEK, solve
from tilerummy.rules import JOKER
from tilerummy.rules.melds import meld_from_code

from . import positions

PEER_ONCE = """
from rummikub_solver import MILPSolver, RuleSet, SolverMode
rules = RuleSet(solver_backend=MILPSolver.GLPK_MI)
state = rules.new_game()
state.add_table(28, 29, 30, 31)
state.add_rack(32, 15, 41)
assert len(rules.solve(state, SolverMode.TILE_COUNT).tiles) == 3
"""
STATISTICS = {"median": 50, "p99": 99, "slowest": 100}


def timed(function, *arguments, **options):
    """The result, and the microseconds of processor time that it took."""
    start = time.thread_time()
    result = function(*arguments, **options)
    return result, (time.thread_time() - start) * 1e6


def time_ours(sample, rules=CLASSIC, objective="tiles", tidy=False):
    meld_from_code.cache_clear()  # Nothing is remembered from making or solving the positions.
    plays, times = zip(*(timed(solve, p, rules, objective, tidy) for p in sample), strict=True)
    return np.array([len(play.tiles) if play else 0 for play in plays]), np.array(times)


def time_peer(sample):
    rules = RuleSet(solver_backend=MILPSolver.GLPK_MI)
    laid, times = [], []
    for position in [sample[0], *sample]:  # The first solve also builds its programme.
        state = rules.new_game()
        state.add_table(*map(peer_tile, position.table.tiles))
        state.add_rack(*map(peer_tile, position.rack))
        solution, took = timed(rules.solve, state, SolverMode.TILE_COUNT)
        laid.append(len(solution.tiles) if solution else 0)
        times.append(took)
    return np.array(laid[1:]), np.array(times[1:])


def peer_tile(tile):
    return 53 if tile == JOKER else 13 * tile.colour + tile.number


def whole_process(*command):
    """Microseconds from start to exit, five times, with byte code and kernel cached."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        times = []
        for _ in range(6):
            start = time.perf_counter()
            subprocess.run(command, env=environment, check=True, capture_output=True)
            times.append((time.perf_counter() - start) * 1e6)
    return np.array(times[1:])


def against_peer(name, statistic, ours, peer, target):
    ours, peer = (np.percentile(times, STATISTICS[statistic]) for times in (ours, peer))
    print(f"| {name}, {statistic} | {ours:,.0f} | {peer:,.0f} | {peer / ours:.1f}× | {target}× |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    seed = parser.parse_args().seed
    rng = Random(seed)
    games, hard = positions.from_games(CLASSIC, rng, 1000), positions.hard(CLASSIC, rng, 100)
    greek_games = positions.from_games(GREEK, rng, 1000)

    (laid, ours), (peer_laid, peer) = time_ours(games), time_peer(games)
    (hard_laid, ours_hard), (peer_hard_laid, peer_hard) = time_ours(hard), time_peer(hard)
    tidy = time_ours(games, tidy=True)[1]
    lead = np.concatenate([laid - peer_laid, hard_laid - peer_hard_laid])
    print(
        f"Seed {seed}: {len(games)} game positions, {sum(laid > 0)} with a play; {len(hard)} hard."
    )
    print(f"We lay more tiles than the peer in {sum(lead > 0)}, and fewer in {sum(lead < 0)}.\n")

    print("| Classic rules, most tiles | Ours, µs | Peer, µs | Faster by | Target |")
    print("|---|--:|--:|--:|--:|")
    against_peer("Games", "median", ours, peer, 30)
    against_peer("Games with a play", "median", ours[laid > 0], peer[laid > 0], 20)
    against_peer("Games", "p99", ours, peer, 10)
    against_peer("Hard", "median", ours_hard, peer_hard, 5)
    against_peer("Hard", "slowest", ours_hard, peer_hard, 5)
    against_peer("Games, tidy", "median", tidy, peer, 5)
    against_peer("Games, tidy", "p99", tidy, peer, 5)
    command = [Path(sys.executable).with_name("rummy"), "solve", "--table=K2-5", "--rack=K6 Y2 B2"]
    ours_once, peer_once = whole_process(*command), whole_process(sys.executable, "-c", PEER_ONCE)
    against_peer("Whole process", "median", ours_once, peer_once, 1)

    print("\n| µs (target: 3× the first row) | Games | With a play | p99 | Hard | Slowest |")
    print("|---|--:|--:|--:|--:|--:|")
    first = None
    for name, rules, objective, sample in [
        ("Classic, tiles", CLASSIC, "tiles", games),
        ("Classic, points", CLASSIC, "points", games),
        ("Greek, tiles", GREEK, "tiles", greek_games),
        ("Greek, points", GREEK, "points", greek_games),
    ]:
        laid, times = time_ours(sample, rules, objective)
        hard_times = time_ours(hard, rules, objective)[1]
        row = np.array(
            [
                np.median(times),
                np.median(times[laid > 0]),
                np.percentile(times, 99),
                np.median(hard_times),
                hard_times.max(),
            ]
        )
        first = row if first is None else first
        cells = (f"{took:,.0f} ({took / base:.1f}×)" for took, base in zip(row, first, strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
