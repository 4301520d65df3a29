"""Make the pictures in docs/images, from the real game: `uv run python -m scripts.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.support import LAPTOP, PHONE, launch
from tests.support.server import Server
from tilerummy import solve
from tilerummy.bots import make_bot
from tilerummy.rules import PRESETS, Round, shuffled, view

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PLAYER = "Player"
# Smaller racks make a bare picture.
RACK_TILES = 9


def mid_game(server, preset, bots, melds):
    """The first seeded game in which the player has a play to make among this many melds."""
    rules, bot = PRESETS[preset], make_bot("baseline")
    for seed in range(1000):
        order, moves = shuffled(rules, seed), []
        state = Round.deal(rules, order, len(bots) + 1)
        while not state.over:
            seen = view(state, state.turn)
            busy = len(seen.table) >= melds and len(seen.rack) >= RACK_TILES and all(seen.opened)
            if busy and (seen.seat, seen.phase) == (0, "play") and solve(seen.position, rules):
                return f"/t/{server.deal(order, (PLAYER, *bots), moves, preset=preset)}"
            moves.append((state.turn, bot.act(seen)))
            state = state.apply(*moves[-1])
    raise LookupError(f"No {preset} game reached {melds} melds.")


def photograph(browser, server, name, path, ready, size, locale):
    """`ready` selects something that is there once the page has drawn itself."""
    with browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=2 if size == PHONE else 1,
        locale=locale,
        color_scheme="light",
        reduced_motion="reduce",
    ) as device:
        device.add_cookies([server.cookie(PLAYER)])
        page = device.new_page()
        page.goto(server.url + path, wait_until="networkidle")
        page.locator(ready).wait_for()
        picture = IMAGES / f"{name}.jpg"
        page.screenshot(path=picture, quality=82, animations="disabled")
    print(f"{picture}: {picture.stat().st_size // 1000} kB")


def main():
    my_turn = "#main-button[data-action=draw]"
    with (
        TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        photograph(browser, server, "home", "/", "#quick-game:not(:empty)", LAPTOP, "en")
        table = mid_game(server, "classic", ("normal", "hard", "expert"), melds=14)
        photograph(browser, server, "table-laptop", table, my_turn, LAPTOP, "en")
        table = mid_game(server, "greek", ("normal", "hard"), melds=9)
        photograph(browser, server, "table-phone", table, my_turn, PHONE, "el")


if __name__ == "__main__":
    main()
