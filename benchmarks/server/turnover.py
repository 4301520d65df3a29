"""Whether memory leaks as tables and sockets come and go: `python -m benchmarks.server.turnover`.

In each wave new people open new tables, move, draft and talk, and leave. The server is measured
once it has let those tables go. All that may grow is its bounded caches, such as that of melds.
"""

import argparse
import asyncio

import uvloop

from tests.support.server import compile_kernels
from tilerummy.web.host.server import allow_open_files

from .circle import Circle, Tally
from .common import memory_mb, open_all, scratch
from .probed import ProbedServer
from .real_load import circles_for

ACTS = [Circle.draft, Circle.move, Circle.say, Circle.react, Circle.move, Circle.ping]


async def visit(server, circles):
    await open_all(server, circles)
    for act in ACTS:
        for circle in circles:
            act(circle)
        async with asyncio.timeout(60):
            while any(circle.unanswered for circle in circles):
                await asyncio.sleep(0.05)
    for circle in circles:
        circle.close()
    await asyncio.to_thread(server.unload_idle)


async def measure(waves, count):
    compile_kernels()
    print("| Sockets so far | Memory | Objects | Left in cycles |")
    print("|--:|--:|--:|--:|")
    with scratch(postgres=False) as (folder, address, engine):
        circles = circles_for(engine, waves * count, Tally())
        with ProbedServer(folder, address) as server:
            for wave in range(1, waves + 1):
                await visit(server, circles[(wave - 1) * count : wave * count])
                server.thaw()
                server.collect()
                found = server.collector()
                freed = [count for generation, _, count in found["pauses"] if generation == 2][-1]
                row = f"{3 * wave * count:,} | {memory_mb(server):.0f} MB | {found['objects']:,}"
                print(f"| {row} | {freed:,} |", flush=True)
            assert not server.log, server.log


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waves", type=int, default=10)
    parser.add_argument("--tables", type=int, default=300, help="in each wave")
    options = parser.parse_args()
    allow_open_files()
    uvloop.run(measure(options.waves, options.tables))
