"""Whole rounds against bots, through the real interface."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import LAPTOP, PHONE
from tests.support.games import stacked_deal
from tilerummy.rules import PRESETS

OPENING = ["R11 R12 R13", "K1 K2 K3 K4", "Y4 Y5 Y6"]
# Ann's two nines need the blue one out of the bot's run. Only then is there a place for its red 9.
BOTS_RACK = "B9 B10 B11 B12 R1 R2 R3 R4 R5 Y10 Y11 Y12 Y13 R9"


@pytest.mark.parametrize(
    ("preset", "size", "last_two", "left"),
    [("greek", PHONE, "K5 Y7", []), ("classic", LAPTOP, "K7 B7", ["B7", "K7"])],
)
@pytest.mark.slow
def test_a_round_is_played_to_its_score_sheet_through_a_restart(
    sit, server, preset, size, last_two, left
):
    rules = PRESETS[preset]
    deal = stacked_deal(f"{' '.join(OPENING)} Y9 K9 {last_two}", BOTS_RACK, rules=rules)
    table = sit(server.deal(deal, ("Ann", "normal"), preset=preset), size=size, touch=size == PHONE)
    page = table.page
    table.arrange(OPENING)
    table.do("lay")
    if rules.discard:
        table.do("draw")
        table.do("discard")
    expect(page.locator(".chip .opened")).to_have_count(2)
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
    assert sorted(mine) == sorted(table.rack()) == left
    expect(page.locator(".headline")).to_contain_text("win")
