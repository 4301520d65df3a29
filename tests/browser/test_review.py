from playwright.sync_api import expect

from tests.coach.rounds import known_round
from tilerummy.rules import Discard, Draw, Lay, Take, parse_table, parse_tiles

from .coach_support import assert_sound, on_phone, press
from .support import PHONE
from .table import Table, sit


def test_from_the_score_sheet_to_a_missed_chance_as_a_puzzle(visit, server):
    order, moves = known_round()
    table = server.deal(order, seats=("Ann", "<i>Bob"), moves=moves)
    page = sit(visit, server, table, "Ann", PHONE, touch=True).page
    page.get_by_role("link", name="Review the round").tap()
    told = page.locator("#turn-text")
    expect(told).to_contain_text("The deal")
    expect(page.locator(".open-rack .tile")).to_have_count(28)
    expect(page.locator(".chart > svg polyline")).to_have_count(2)
    expect(page.locator(".chart > svg circle")).to_have_count(4)

    for sentences in [
        ["Turn 1 of 5 · Ann", "Drew the blue 13. Threw the blue 13.", "Could have gone out."],
        ["Turn 2 of 5 · <i>Bob", "Drew the yellow 13", "Could have opened with 4 tiles."],
        ["Turn 3 of 5 · Ann", "Laid 4 tiles.", "Could have gone out."],
        ["Turn 4 of 5 · <i>Bob", "Laid 3 tiles.", "Could have laid 4 tiles."],
    ]:
        press(page, "Next turn")
        expect(told.locator("p")).to_contain_text(sentences)
    assert Table(page).settled().melds() == ["R10 R11 R12 R13", "K10 K11 K12"]
    assert_sound(page)
    press(page, "Show the play")
    expect(page.locator(".steps button")).to_have_text(["Lay black 10-11-12-13."])
    press(page, "Close")

    press(page, "Turn 3 Could have gone out.")
    page.get_by_role("link", name="Try it").tap()
    expect(page.locator(".verdict")).to_contain_text("You have not opened yet.")
    expect(page.locator(".rack .tile")).to_have_count(14)
    press(page, "More puzzles")
    expect(page.locator(".missed button .tile")).to_have_count(14)
    assert_sound(page)
    page.locator(".missed button").tap()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_draw_comes_first_and_a_taken_discard_is_named(visit, server):
    blue_13, blue_2, yellow_13 = map(Discard, parse_tiles("B13 B2 Y13"))
    out = Lay(parse_table("R10 R11 R12 R13 | K1 K2 K3 K4 | B5 B6 B7 | Y7 Y8 Y9"))
    turns = [(0, [Draw(0), blue_13]), (1, [Take(), blue_2]), (0, [Draw(0), out, yellow_13])]
    moves = [(seat, action) for seat, actions in turns for action in actions]
    options = {"draw": "first", "take_discard": True}
    table = server.deal(known_round()[0], ("Ann", "Bob"), moves, options=options)
    page = on_phone(visit, f"/review/{table}?turn=3")
    for sentence in [
        "Drew the yellow 13. Laid 14 tiles. Threw the yellow 13.",
        "Took the blue 13 from the discards. Threw the blue 2.",
    ]:
        expect(page.locator("#turn-text")).to_contain_text(sentence)
        press(page, "Previous turn")
    # Ann could have laid all but the tile that she drew, and discarded that.
    press(page, "Try it")
    expect(page.locator(".rack .tile")).to_have_count(14)


def test_a_running_round_shows_no_tile(visit, server):
    page = on_phone(visit, f"/review/{server.deal()}")
    expect(page.get_by_role("alert")).to_have_text("A round can be reviewed only when it is over.")
    expect(page.locator(".tile")).to_have_count(0)
    assert_sound(page)
