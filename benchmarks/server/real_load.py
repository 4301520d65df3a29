"""A busy club in one process: `python -m benchmarks.server.real_load`.

Three people sit at each table, and at every third a bot as well. Each table begins at a random
point of a round, and its people play as `baseline` does. When a game ends they close their sockets
and meet at a new table. Everything that they do comes at random, at the rates below.

One full collection is forced, four fifths of the way through, besides any that fall due. Like
those, it visits what the server has not frozen, as `web/host/collector.py` describes.
"""

import argparse
import asyncio
import gc
import os
import time
from random import Random

import aiohttp
import uvloop

from tests.support.server import compile_kernels, deal, secret_of
from tilerummy.bots import LEVELS
from tilerummy.rules import PRESETS
from tilerummy.web.host.server import allow_open_files

from .circle import PEOPLE, Circle, Tally
from .client import Socket
from .common import cpu_seconds, memory_mb, open_all, played, print_table, scratch, spread
from .probed import ProbedServer

# The mean seconds between two of each at one table. A turn is one to three moves.
SECONDS_BETWEEN = {
    Circle.move: 7.5,
    Circle.draft: 10,
    Circle.say: 300,
    Circle.react: 300,
    Circle.ping: 15 / len(PEOPLE),
}
SECONDS_BETWEEN_REVIEWS = 1500
TABLES_TO_A_WATCHER = 3
# For each socket's chat to be read, after they have all opened at once.
SETTLE_SECONDS = 3


def circles_for(engine, count, tally):
    """A fifth of the tables are listed, a quarter are rated, and half have a second round."""
    rng, circles = Random(0), []
    games = {
        (preset, seats): [played(preset, seed, seats) for seed in range(20)]
        for preset in PRESETS
        for seats in (3, 4)
    }
    for number in range(count):
        level = LEVELS[number // 3 % len(LEVELS)] if number % 3 == 0 else None
        seats = (*PEOPLE, level) if level else PEOPLE
        settings = {"preset": rng.choice([*PRESETS]), "rounds": rng.choice([1, 2])}
        if number % 5 == 0:
            settings |= {"listed": True, "turn_seconds": 600}
        if number % 4 == 0:
            settings |= {"rated": True, "hints": False}
        order, moves = rng.choice(games[settings["preset"], len(seats)])
        past, name = moves[: rng.randrange(len(moves))], f"circle {number}"
        table_id = deal(engine, order, seats, past, family=name, **settings)
        circles.append(Circle(name, level, settings, table_id, tally))
    return circles


class Club:
    def __init__(self, server, http, circles, tally, pace):
        self.server, self.http, self.circles, self.tally = server, http, circles, tally
        self.pace = pace
        self.rng, self.reviews, self.peak_mb = Random(1), [], 0

    async def play(self, seconds):
        end = time.monotonic() + seconds
        async with asyncio.TaskGroup() as self.group:
            for act, between in SECONDS_BETWEEN.items():
                between /= 1 if act is Circle.ping else self.pace
                self.group.create_task(self._at_random(between, end, self._somebody, act))
            self.group.create_task(self._at_random(SECONDS_BETWEEN_REVIEWS, end, self._review))
            while time.monotonic() < end:
                await asyncio.sleep(1)
                self.peak_mb = max(self.peak_mb, memory_mb(self.server))
        async with asyncio.timeout(60):
            while any(circle.unanswered for circle in self.circles):
                await asyncio.sleep(0.1)

    async def _at_random(self, between, end, act, *arguments):
        """Whether or not earlier ones have been answered."""
        due = time.monotonic()
        while (due := due + self.rng.expovariate(len(self.circles) / between)) < end:
            await asyncio.sleep(due - time.monotonic())
            act(*arguments)

    def _somebody(self, act):
        for circle in self.rng.choices(self.circles, k=50):
            if circle.busy:
                continue
            if act(circle):
                return
            if act is Circle.move and circle.state()["round"]["phase"] == "over":
                circle.busy = True
                self.group.create_task(circle.go_on(self.server, self.http))

    def _review(self):
        async def review(circle, table_id, number):
            began = time.monotonic()
            await circle.ask(self.http, 0, f"/review/{table_id}?round={number}")
            await circle.ask(self.http, 0, f"/review/{table_id}/analysis?round={number}&seat=0")
            self.reviews.append(time.monotonic() - began)

        if self.tally.finished_rounds:
            self.group.create_task(review(*self.tally.finished_rounds.pop()))


async def watch(server, count, tally):
    def hear(message, arrived):
        tally.counts["to watchers"] += 1

    secrets = [secret_of(f"Watcher {number}") for number in range(count)]
    return [await Socket(hear).open(server.port, "/api/club/socket", each) for each in secrets]


async def collect_after(server, seconds):
    await asyncio.sleep(seconds)
    await asyncio.to_thread(server.collect)


async def measure(count, seconds, postgres, pace=1):
    compile_kernels()  # Or else the server would compile while it is being measured.
    tally = Tally()
    with scratch(postgres) as (folder, address, engine):
        circles = circles_for(engine, count, tally)
        with ProbedServer(folder, address) as server:
            await open_all(server, circles)
            watchers = await watch(server, count // TABLES_TO_A_WATCHER, tally)
            await asyncio.sleep(SETTLE_SECONDS)
            gc.freeze()
            os.nice(19)  # Real players' devices take no core from the server.
            server.collector()
            tally.counts.clear()
            cpu, own_cpu = cpu_seconds(server), time.process_time()
            async with aiohttp.ClientSession(
                server.url, cookie_jar=aiohttp.DummyCookieJar()
            ) as http:
                club = Club(server, http, circles, tally, pace)
                await asyncio.gather(club.play(seconds), collect_after(server, seconds * 0.8))
            cpu, own_cpu = cpu_seconds(server) - cpu, time.process_time() - own_cpu
            collector = server.collector()
            server.thaw()
            server.collect()
            thawed = server.collector()
            assert not any(watcher.lost for watcher in watchers), "The server closed a socket."
            for each in (*circles, *watchers):
                each.close()
            assert not server.log, server.log

    counts, pauses = tally.counts, collector["pauses"]
    full = [ms for generation, ms, _ in pauses if generation == 2]
    young = [ms for generation, ms, _ in pauses if generation < 2]

    def rates(*numbers):
        return " / ".join(f"{number / seconds:.3g}" for number in numbers)

    return {
        "Tables / with a bot / their sockets / watchers of the club": (
            f"{count:,} / {sum(bool(circle.level) for circle in circles):,}"
            f" / {count * len(PEOPLE):,} / {len(watchers):,}"
        ),
        "A second: people's moves / bots' / drafts / pings": (
            rates(len(tally.moves), counts["by bots"], counts["draft"], counts["ping"])
        ),
        "A second: lines of chat / reactions / messages to watchers": (
            rates(counts["say"], counts["react"], counts["to watchers"])
        ),
        "A second: rounds finished / games finished and begun / reviews": (
            rates(counts["rounds"], counts["games"], len(club.reviews))
        ),
        "Move to acknowledgement: median / p99 / slowest": spread(tally.moves),
        "Draft to verdict": spread(tally.verdicts),
        "Review with one seat's analysis": spread(club.reviews) if club.reviews[1:] else "",
        "Refused": dict(tally.refusals) or 0,
        "Full collections / the longest": f"{len(full)} / {max(full):.0f} ms",
        "Young collections / the longest": f"{len(young)} / {max(young, default=0):.0f} ms",
        "After the run, a collection with everything thawed: objects / time": (
            f"{thawed['objects']:,} / {max(ms for _, ms, _ in thawed['pauses']):.0f} ms"
        ),
        "Most memory, with any child processes": f"{club.peak_mb:.0f} MB",
        "Share of a core: the server / the load generator": (
            f"{cpu / seconds:.0%} / {own_cpu / seconds:.0%}"
        ),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--pace", type=float, default=1, help="2 plays and talks twice as fast")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    allow_open_files()
    print_table(
        uvloop.run(measure(options.tables, options.seconds, options.postgres, options.pace))
    )
