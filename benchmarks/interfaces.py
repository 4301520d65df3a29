"""Each feature through each interface, cold and warm: `python -m benchmarks.interfaces`.

"Cold" is a whole new process, with everything compiled before. "First run" is a new install.
"""

import json
import re
import subprocess
import sys
import sysconfig
import time
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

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


def time_start(browser, what, program):
    """From the command to a home page whose script has run, and on to a bot's move."""
    with TemporaryDirectory() as data, browser.new_page() as page:
        start = time.perf_counter()
        with subprocess.Popen(
            [program, "serve", "--port=0", f"--data={data}"],
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                url = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
                page.goto(url)
                usable = time.perf_counter()
                page.click("#play")
                page.locator(".rack .tile").first.wait_for()
                dealt = time.perf_counter()
                with Person(SimpleNamespace(url=url)) as person:
                    person.open(person.create("me", "normal", starter=1)).until(on_turn)
                moved = time.perf_counter()
            finally:
                process.terminate()
    print(f"| `rummy` to a usable home page, {what} | {1000 * (usable - start):,.0f} |")
    print(f"| From there, one click to a dealt rack | {1000 * (dealt - usable):,.0f} |")
    print(f"| From there, a `normal` bot's first turn | {1000 * (moved - dealt):,.0f} |")


def main():
    bots.warm_up()
    print("| What | Median, ms |\n|---|---|")
    report("`rummy --help`", command("--help"), 9)
    report("`import tilerummy`, cold", command("-c", "import tilerummy", program=sys.executable), 9)
    with TemporaryDirectory() as name:
        folder = Path(name)
        with sync_playwright() as playwright, launch(playwright) as browser:
            time_start(browser, "cold", RUMMY)
            time_start(browser, "first run", install(folder, None) / "rummy")
        time_batches(folder)
        with Server(folder) as server, Person(server) as person:
            person.ask("POST", "/solve", SMALL)
            time_positions(person)
            time_games(server, person)


if __name__ == "__main__":
    main()
