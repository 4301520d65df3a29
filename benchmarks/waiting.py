"""The wait for two bots in a Greek round: `python -m benchmarks.waiting`.

It runs from the tap that discards until the main button offers the next draw, on a phone's screen,
with animations on and at the default speed. Turns in which a bot lays tiles are counted apart.
"""

import statistics
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.support import PHONE, UNHURRIED, launch
from tests.browser.table import Table
from tests.support.server import Server

TURNS = 12

RECORD = """() => {
    window.waits = [];
    const main = document.getElementById("main-button");
    const tiles = () => document.querySelectorAll(".table .tile").length;
    let discard;
    addEventListener("click", () => {
        if (main.dataset.action === "discard") discard = { at: performance.now(), tiles: tiles() };
    }, true);
    new MutationObserver(() => {
        if (!discard || main.dataset.action !== "draw") return;
        waits.push({ ms: performance.now() - discard.at, laid: tiles() > discard.tiles });
        discard = undefined;
    }).observe(main, { attributes: true });
}"""


def draw_and_discard(table):
    table.page.evaluate(RECORD)
    for _ in range(TURNS):
        table.do("draw")
        table.page.locator(".discarding").wait_for()
        table.choose(table.page.locator(".rack .tile").first)
        table.do("discard")
        if not table.await_turn():
            break
    return table.page.evaluate("waits")


def main():
    with (
        TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        viewport = {"width": PHONE[0], "height": PHONE[1]}
        device = browser.new_context(base_url=server.url, viewport=viewport, has_touch=True)
        device.add_cookies([server.cookie("Ann")])
        device.add_init_script(UNHURRIED)
        page = device.new_page()
        page.goto(f"/t/{server.deal(seats=('Ann', 'normal', 'normal'))}")
        table = Table(page, touch=True)
        table.await_turn()
        waits = draw_and_discard(table)
    print("| The bots | Turns | Median wait | Longest |")
    print("|---|---|---|---|")
    for label, laid in [("Draw and discard", False), ("Lay tiles too", True)]:
        if times := [wait["ms"] / 1000 for wait in waits if wait["laid"] == laid]:
            median = statistics.median(times)
            print(f"| {label} | {len(times)} | {median:.2f} s | {max(times):.2f} s |")


if __name__ == "__main__":
    main()
