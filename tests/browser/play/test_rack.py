"""The rack keeps its sort, and lays a finished meld in one gesture."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import at_position
from tests.browser.support import assert_accessible
from tests.browser.table import centre
from tests.support.games import stacked_deal

from .test_fit import out_of_reach

NARROWEST_PHONE = (320, 568)
THIRTY = (
    "R1 R2 R3 R4 R7 R9 R9 R12 R13 Y1 Y3 Y4 Y5 Y6 Y9 Y11 Y12 K1 K2 K5 K7 K8 K9 K10 K13 B7 B9 B12 J J"
)


@pytest.mark.slow
def test_a_sort_stays_and_melds_show_their_points_until_the_opening(sit, server):
    deal = stacked_deal("R4 R5 R6 Y10 K10 B10 K1 K3 Y3 Y7 B7 B13 R11 Y12", "", pool="R7")
    table = sit(server.deal(deal, seats=("Ann", "Bob")), size=NARROWEST_PHONE, touch=True)
    page, chosen = table.page, table.page.locator(".edits [aria-pressed=true]")
    expect(chosen).to_have_id("sort-runs")
    table.tap(page.locator("#sort-groups"))
    page.reload()
    expect(chosen).to_have_id("sort-groups")
    expect(page.get_by_role("button", name="Lay red 4, red 5, red 6: 15 points")).to_be_visible()
    assert_accessible(page)

    before = table.places()
    opening = page.locator(".playable .handle")
    expect(opening).to_have_attribute("data-points", "30")
    table.tap(opening)
    assert table.melds() == ["Y10 K10 B10"]
    assert table.places() == before.replace("Y10 K10 B10", ". . .")
    table.tap(page.locator("#main-button[data-action=lay]"))
    expect(page.locator(".playable .gap")).to_have_attribute("data-points", "")

    table.tap(page.locator(".due .pile").first)
    page.locator(".discarding").wait_for()
    assert "R7 Y7 B7 ." in table.places()
    expect(page.locator(".handle")).to_have_count(0)
    table.drag(table.on_rack("K1"), page.locator(".place").last)
    expect(chosen).to_have_count(0)

    page.goto(f"/t/{server.deal(seats=('Ann', 'Bob'))}")
    expect(chosen).to_have_id("sort-groups")


def test_one_gesture_lays_a_meld_from_30_tiles_on_the_narrowest_phone(sit, server):
    game = at_position(server, "B1 B2 B3 | B4 B5 B6", THIRTY)
    table = sit(game, size=NARROWEST_PHONE, touch=True)
    page = table.page
    assert out_of_reach(table, ".rack .tile, .handle") == []

    def handle(start):
        return page.get_by_role("button", name=f"Lay {start}")

    felt = page.locator(".melds").bounding_box()
    before = table.places()
    table.press(centre(handle("black 5, joker, black 7")))
    table.slide((felt["x"] + 100, felt["y"] + felt["height"] - 20))
    expect(page.locator(".ghost .tile")).to_have_count(6)
    assert table.places() == before
    table.release()
    handle("yellow 3").click()
    table.on_rack("R4").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert {"K5 J K7 K8 K9 K10", "Y3 Y4 Y5 Y6", "R1 R2 R3 R4"} <= set(table.melds())

    table.drag(table.on_rack("B9"), table.on_table("B6"))
    assert "B4 B5 B6 B9" in table.melds()
    expect(handle("red 9, yellow 9")).to_have_count(0)
    table.tap(page.locator("#reset"))
    assert table.places() == before
