"""Whole rounds against bots, through the real interface."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import LAPTOP, PHONE
from tilerummy.rules import PRESETS, shuffled


# These seeds give short rounds that still rearrange the table, whatever the bot notices.
@pytest.mark.parametrize(
    ("preset", "size", "seed"), [("greek", PHONE, 41), ("classic", LAPTOP, 38)]
)
def test_a_round_is_played_to_its_score_sheet_through_a_restart(sit, server, preset, size, seed):
    rules = PRESETS[preset]
    game = server.deal(shuffled(rules, seed), ("Ann", "hard"), preset=preset)
    table = sit(game, size=size, touch=size == PHONE)
    page = table.page
    for _ in range(2):
        assert table.play_turn(rules)
    assert table.await_turn()
    before = table.melds(), table.places()

    server.stop()
    expect(table.prompt).to_contain_text("No connection")
    server.start()
    expect(table.prompt).to_contain_text("Your turn")
    assert (table.melds(), table.places()) == before

    table.play_round(rules)
    lines = page.locator(".leftovers li")
    expect(lines).to_have_count(2)
    mine = (
        lines.filter(has_text="You")
        .locator(":not(.last-play) > .tile")
        .evaluate_all("all => all.map(t => t.dataset.face)")
    )
    assert sorted(mine) == sorted(table.rack())
    expect(page.locator(".headline")).to_contain_text("win")
