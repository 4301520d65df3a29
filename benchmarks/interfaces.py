"""Each feature through each interface, cold and warm: `python -m benchmarks.interfaces`.

"Cold" is a whole new process, with everything compiled before. "First run" is a new install.
With the argument `start`, it stops once it has timed the server's start.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.coach import FIRST_SEED, game_positions
from scripts.check_install import install
from tests.browser.support import launch
from tests.coach.rounds import bot_round
from tests.support.people import Person, on_turn
from tests.support.server import Server
from tilerummy import CLASSIC, GREEK, Position, bots, check, solve
from tilerummy.store.record import replay

RUMMY = Path(sysconfig.get_path("scripts"), "rummy")
SMALL = {"table": "K2 K3 K4 K5", "rack": "K6 Y2 B2"}
# A table and rack of over ten times as many tiles.
LARGE = {
    "table": " | ".join(f"{c}{n}-{n + 3}" for c in "RYKB" for n in (1, 3, 6, 9, 10)),
    "rack": "R1 Y2 K5 B7 R8 Y13 K13 B1 R5 J",
}


def report(what, work, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    spent = median(times)
    print(f"| {what} | {spent:,.{0 if spent >= 10 else 2}f} |", flush=True)


def command(*arguments, program=RUMMY):
    return lambda: subprocess.run([program, *arguments], capture_output=True, check=True)


def time_positions(person):
    for query in (SMALL, LARGE):
        position = Position.parse(**query)
        after = str(solve(position).table)
        size = f"{len(position.table.tiles + position.rack)} tiles"
        options = [f"--{name}={text}" for name, text in query.items()]
        judged = query | {"after": after}
        for what, work, repeats in [
            ("`Position.parse`", lambda q=query: Position.parse(**q), 200),
            ("`solve`", lambda p=position: solve(p), 200),
            ("`check`", lambda p=position, a=after: check(p, a), 200),
            ("`POST /api/solve`", lambda q=query: person.ask("POST", "/solve", q), 100),
            ("`POST /api/check`", lambda q=judged: person.ask("POST", "/check", q), 100),
            ("`rummy solve`, cold", command("solve", *options), 5),
            ("`rummy check`, cold", command("check", *options, f"--after={after}"), 5),
        ]:
            report(f"{what}, {size}", work, repeats)


def time_batches(folder):
    lines = []
    for position in islice(game_positions(GREEK), 10_000):
        play = solve(position)
        texts = {"table": position.table, "rack": position.rack, "after": (play or position).table}
        lines.append(
            json.dumps({k: str(v) for k, v in texts.items()} | {"opened": position.opened})
        )
    for size in (1000, 10_000):
        file = folder / "batch.jsonl"
        file.write_text("\n".join(lines[:size]))
        for name in ("solve", "check"):
            report(
                f"`rummy {name} --batch`, cold, {size:,} lines", command(name, "--batch", file), 3
            )


def time_games(server, person):
    order, moves = bot_round(CLASSIC, FIRST_SEED, 2)
    table = server.deal(order, ["Ann", "Bob"], moves, preset="classic")
    exported = json.dumps(person.ask("GET", f"/tables/{table}/export"))
    report("Export a round", lambda: person.ask("GET", f"/tables/{table}/export"), 20)
    report("`replay` it", lambda: list(replay(exported)), 20)
    report("Make a table and open its socket", lambda: person.open(person.create("me", "easy")), 20)
    for games in (20, 200):
        arena = command("arena", "normal", "baseline", f"--games={games}", "--json")
        report(f"`rummy arena normal baseline`, cold, {games} games", arena, 3)


def time_start(browser, what, program=RUMMY, **environment):
    """From the command to the home page, to a dealt rack, and to each kind of bot's first turn."""
    with TemporaryDirectory() as data, browser.new_page() as page, ThreadPoolExecutor() as pool:
        start, finished = time.perf_counter(), threading.Event()

        def reached(milestone):
            print(f"| {milestone} | {1000 * (time.perf_counter() - start):,.0f} |", flush=True)

        with subprocess.Popen(
            [program, "serve", "--port=0", f"--data={data}"],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        ) as process:
            try:
                server = SimpleNamespace(
                    url=re.search(r"http://[\d.:]+", process.stdout.readline())[0]
                )
                page.goto(server.url)
                reached(f"`rummy`, {what}: to a usable home page")
                slowest = pool.submit(slowest_page, server, finished)
                page.click("#play")
                page.locator(".rack .tile").first.wait_for()
                reached("… to a dealt rack, after one click")
                with Person(server) as person:
                    # Whether a bot needs the solver depends on its tiles. This always does.
                    person.ask("POST", "/solve", SMALL)
                    reached("… to a ready solver, which is all that the lower levels need")
                    person.open(person.create("me", "expert", starter=1)).until(on_turn)
                    reached("… to the end of an `expert` bot's first turn")
                used = psutil.Process(process.pid).cpu_times()
            finally:
                finished.set()
                pool.shutdown()
                process.terminate()
    print(f"| The slowest page meanwhile | {slowest.result():,.0f} |")
    print(f"| CPU time of the server | {1000 * (used.user + used.system):,.0f} |")
    children = used.children_user + used.children_system
    print(f"| CPU time of its compiling children | {1000 * children:,.0f} |")


def slowest_page(server, finished):
    """The longest wait, in milliseconds, for a home page that is asked for ten times a second."""
    slowest = 0
    with Person(server) as person:
        while not finished.wait(0.1):
            start = time.perf_counter()
            person.visit()
            slowest = max(slowest, 1000 * (time.perf_counter() - start))
    return slowest


def time_starts(folder):
    with sync_playwright() as playwright, launch(playwright) as browser:
        cache = {"NUMBA_CACHE_DIR": str(folder / "kernels")}
        time_start(browser, "no kernels compiled", **cache)
        time_start(browser, "cold", **cache)
        time_start(browser, "first run", install(folder, None) / "rummy")


def main(only=None):
    bots.warm_up()
    print("| What | Median, ms |\n|---|---|")
    report("`rummy --help`", command("--help"), 9)
    report("`import tilerummy`, cold", command("-c", "import tilerummy", program=sys.executable), 9)
    with TemporaryDirectory() as name:
        folder = Path(name)
        time_starts(folder)
        if only == "start":
            return
        time_batches(folder)
        with Server(folder) as server, Person(server) as person:
            person.ask("POST", "/solve", SMALL)
            time_positions(person)
            time_games(server, person)


if __name__ == "__main__":
    main(*sys.argv[1:])
