"""Frames while dragging over a full table: `python -m benchmarks.dragging`.

A finger carries tiles over 25 melds and drops them, with Chromium's CPU slowed four times. Frames
are the page's animation frames from touching a tile to letting it go.
"""

import asyncio
import math
import statistics
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.scenes import FULL_RACK, FULL_TABLE, at_position
from tests.browser.support import LAPTOP, PHONE, launch
from tests.browser.table import Table, centre
from tests.support.server import Server

SLOWDOWN = 4
DRAGGED = ["R4", "Y6", "K7", "B8", "R11"]
MOVES = 120
LATE_MS = 25  # At 60 frames a second, a frame that took this long has missed its turn.

RECORD = """() => {
    window.drags = [];
    let drag;
    const frame = (now) => {
        drag?.frames.push(now);
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    addEventListener("pointerdown", () => drags.push((drag = { frames: [] })), true);
    addEventListener("pointerup", () => {
        const [dropped, start] = [drag, performance.now()];
        drag = undefined;
        requestAnimationFrame(() => setTimeout(() => (dropped.drawn = performance.now() - start)));
        const judged = new MutationObserver(() => {
            if (!document.querySelector("[data-flag=wrong], [data-flag=right]")) return;
            dropped.judged = performance.now() - start;
            judged.disconnect();
        });
        judged.observe(document.body, { subtree: true, attributeFilter: ["data-flag"] });
    }, true);
}"""


@contextmanager
def slow_network(port, round_trip_ms):
    """The port of a relay on loopback that holds everything back, half the round trip each way."""
    loop = asyncio.new_event_loop()
    later = partial(loop.call_later, round_trip_ms / 2000)

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                later(writer.write, data)
        later(writer.close)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(relay, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(listening, loop).result()
    yield listener.sockets[0].getsockname()[1]
    loop.call_soon_threadsafe(listener.close)


def drag_about(table):
    """Each tile makes two loops over the felt, lands on a meld, and is taken back."""
    page = table.page
    page.evaluate(RECORD)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    felt = page.locator(".melds").bounding_box()
    for face in DRAGGED:
        target = centre(table.on_table("K12"))
        table.press(centre(table.on_rack(face)))
        for move in range(MOVES):
            angle = 4 * math.pi * move / MOVES
            x = felt["x"] + felt["width"] * (0.5 + 0.45 * math.sin(angle))
            y = felt["y"] + felt["height"] * (0.5 + 0.45 * math.cos(angle))
            table.slide((x, y), steps=1)
        table.slide(target)
        table.release()
        time.sleep(1)  # Playwright's own polling would slow the drop that is being timed.
        page.wait_for_function("() => drags.at(-1).judged")
        page.keyboard.press("Control+z")
        table.settled()
    return page.evaluate("drags")


def line(screen, delay_ms, drags):
    frames = [b - a for drag in drags for a, b in pairwise(drag["frames"])]
    late = sum(frame > LATE_MS for frame in frames) / len(frames)
    drawn, judged = (statistics.median(drag[key] for drag in drags) for key in ("drawn", "judged"))
    return (
        f"| {screen[0]}×{screen[1]} | {delay_ms} ms | {1000 / statistics.mean(frames):.1f} "
        f"| {late:.1%} | {drawn:.0f} ms | {judged:.0f} ms |"
    )


def main():
    print("| Screen | Round trip | Frames a second | Late frames | Drop drawn | Verdict shown |")
    print("|---|---|---|---|---|---|")
    with (
        TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        game = at_position(server, FULL_TABLE, FULL_RACK)
        for screen, delay_ms in [(PHONE, 0), (PHONE, 200), (LAPTOP, 0), (LAPTOP, 200)]:
            with slow_network(server.port, delay_ms) as port:
                viewport = {"width": screen[0], "height": screen[1]}
                address = f"http://127.0.0.1:{port}"
                device = browser.new_context(base_url=address, viewport=viewport, has_touch=True)
                device.add_cookies([server.cookie("Ann")])
                page = device.new_page()
                page.goto(f"/t/{game}")
                table = Table(page, touch=True)
                table.await_turn()
                print(line(screen, delay_ms, drag_about(table.settled())), flush=True)
                device.close()


if __name__ == "__main__":
    main()
