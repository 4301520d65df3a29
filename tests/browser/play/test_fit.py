"""Everything is in view and large enough, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.fit import SCREENS, assert_fits
from tests.browser.scenes import FULL_RACK, FULL_TABLE, THIRTY, after_discards, at_position
from tests.browser.support import LAPTOP, PHONE, PHONE_ON_SIDE, SMALL_PHONE, TABLET
from tests.browser.table import centre
from tests.support.games import stacked_deal

SIZES = [SMALL_PHONE, PHONE, PHONE_ON_SIDE, TABLET, LAPTOP]

# The elements that are off the screen, under something else, or too narrow for a finger.
OUT_OF_REACH = """(all, narrowest) => all.filter((element) => {
    const { left, right, top, bottom, width } = element.getBoundingClientRect();
    const corners = [left + 4, right - 4].flatMap((x) => [[x, top + 4], [x, bottom - 4]]);
    const isOnTop = ([x, y]) => element.contains(document.elementFromPoint(x, y));
    return width < narrowest || !corners.every(isOnTop);
}).map((element) => element.ariaLabel ?? element.id)"""
CAPTIONS_FIT = """() => {
    const width = (holder) => Number.parseFloat(getComputedStyle(holder, "::after").width);
    const [stacks, discards] = document.querySelectorAll("#stacks, #discards");
    const room = discards.getBoundingClientRect().right - stacks.getBoundingClientRect().left;
    return width(stacks) <= stacks.offsetWidth && width(stacks) + width(discards) + 8 < room;
}"""
TOAST_IS_ON_FELT = """async () => {
    (await import("/static/js/lib/dialogs.js")).toast("Η Κωνσταντίνα πέρασε σε άλλη συσκευή.");
    const [toast, felt] = [".toasts p", ".table"].map((part) => document.querySelector(part));
    for (const animation of toast.getAnimations()) animation.finish();
    const [inner, outer] = [toast, felt].map((part) => part.getBoundingClientRect());
    return inner.top >= outer.top && inner.bottom <= outer.bottom && inner.right <= outer.right;
}"""
WORDS = ".chip-name span"


def out_of_reach(table, selector, narrowest=28):
    return table.page.eval_on_selector_all(selector, OUT_OF_REACH, narrowest)


def resize(table, size):
    table.page.set_viewport_size({"width": size[0], "height": size[1]})
    table.page.evaluate(
        "async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); }"
    )


@pytest.mark.parametrize("size", SIZES[1:])
def test_25_melds_and_the_rack_are_all_in_view(sit, server, size):
    table = sit(at_position(server, FULL_TABLE, FULL_RACK), size=size, touch=True)
    assert (len(table.melds()), len(table.rack())) == (25, 14)
    assert out_of_reach(table, ".table .tile, .rack .tile, .actions button") == []
    table.tap(table.on_rack("R4"))
    assert out_of_reach(table, ".new-meld") == []


def test_a_table_that_cannot_fit_scrolls_without_fighting_a_drag(sit, server):
    table = sit(at_position(server, FULL_TABLE, FULL_RACK), size=SMALL_PHONE, touch=True)
    page, scroller = table.page, table.page.locator(".scroller")
    last = page.locator(".meld").last
    expect(last).not_to_be_in_viewport()

    # A tile drags, also straight up, and the table stays where it is.
    x, y = centre(table.on_table("K10"))
    table.press((x, y))
    table.slide((x, y - 60))
    expect(page.locator(".ghost")).to_be_attached()
    assert scroller.evaluate("scroller => scroller.scrollTop") == 0
    page.keyboard.press("Escape")
    table.release()

    # Held at the edge, a tile brings the rest of the table into view.
    felt = scroller.bounding_box()
    table.press(centre(table.on_rack("J")))
    table.slide((100, felt["y"] + felt["height"] - 5))
    page.wait_for_function(
        "s => s.scrollTop + s.clientHeight >= s.scrollHeight - 1", arg=scroller.element_handle()
    )
    table.slide(centre(last))
    table.release()
    assert table.settled().melds()[-1] == "R12 Y12 K12 J"

    # A swipe beside the melds scrolls.
    table.press((345, felt["y"] + 70))
    table.slide((345, felt["y"] + felt["height"]), steps=8)
    table.release()
    expect(page.locator(".meld").first).to_be_in_viewport()

    # A verdict brings the meld that it names into view.
    table.tap(table.on_rack("R4"), last.locator(".tile").first, page.locator("#undo"))
    scroller.evaluate("scroller => { scroller.scrollTop = 0; }")
    table.tap(page.locator("#redo"))
    expect(page.locator(".meld[data-flag=wrong]")).to_be_in_viewport()


def test_a_swipe_that_misses_its_tile_stays_at_the_table(sit, server):
    table = sit(server.deal(seats=("Ann", "Bob")), size=SMALL_PHONE, touch=True, is_mobile=True)
    table.page.evaluate("addEventListener('pointercancel', () => { window.takenOver = true; })")
    for end in ((340, 200), (20, 400)):
        table.press((20, 200))
        table.slide(end, steps=8)
        table.release()
    assert not table.page.evaluate("window.takenOver")


@pytest.mark.slow
def test_the_whole_rack_shows_at_30_tiles_and_six_players_fit(sit, server):
    table = sit(at_position(server, "B1 B2 B3 | B4 B5 B6", THIRTY), size=PHONE)
    tiles = sorted(table.rack())
    assert len(tiles) == 30
    seats = ("Ann", "Παναγιώτης", "easy", "hard", "Eleni", "normal")
    crowd = sit(server.deal(seats=seats, options={"tiles": 160}), locale="el")
    for size in SIZES:
        resize(table, size)
        resize(crowd, size)
        assert out_of_reach(table, ".table .tile, .rack .tile, .actions button") == [], size
        assert sorted(table.rack()) == tiles
        assert out_of_reach(crowd, ".chip, .rack .tile, .actions button, #menu, #rules") == [], size


def test_the_latest_discard_shows_and_one_tap_sorts_them_all(sit, server):
    game, thrown = after_discards(server, 76)
    table = sit(game, size=SMALL_PHONE, touch=True)
    latest = table.page.locator("#discards .tile:visible").last
    expect(latest).to_have_attribute("data-face", str(thrown[-1]))
    table.tap(table.page.locator("#discards"))
    shown = table.page.eval_on_selector_all("dialog .tile", "all => all.map(t => t.dataset.face)")
    assert shown == [str(tile) for tile in sorted(thrown)]
    expect(table.page.locator("dialog .tile").last).to_be_in_viewport()


def test_no_sentence_moves_the_table_or_the_rack_at_the_usual_text_size(sit, server):
    table = sit(server.deal(seats=("Ann", "Bob")), locale="el")
    refusal = (
        "Από τον συνδυασμό κόκκινο 10-11-12 μένουν μόνο τα 11 και 12· πρέπει να μείνουν τρία μαζί."
    )
    places = """async (text) => {
        (await import("/static/js/play/prompt.js")).showPrompt(text, "wrong");
        const parts = [...document.querySelectorAll("#table, #rack, .pile, #main-button")];
        return parts.map((part) => part.getBoundingClientRect().toJSON());
    }"""
    for size in [*SCREENS, *SIZES]:
        resize(table, size)
        usual = table.page.evaluate(places, "Σωστά!")
        for text in (refusal, f"Παίζει: Κωνσταντίνος… {refusal}"):
            assert table.page.evaluate(places, text) == usual, (size, text)
            assert table.prompt.evaluate("p => p.scrollHeight <= p.clientHeight")


def test_captions_toasts_and_banners_leave_each_other_and_the_felt_alone(sit, server):
    seats = ("Ann", "Κωνσταντίνος", "easy")
    game = server.deal(seats=seats, turn_seconds=600, seconds_ago=601, options={"tiles": 160})
    table = sit(game, locale="el", size=(640, 360))
    page = table.page
    page.locator(".news").wait_for()
    assert_fits(page, screens=[(640, 360), (568, 320)], percents=[150])
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    for size in SCREENS:
        resize(table, size)
        assert page.evaluate(CAPTIONS_FIT), size
        assert page.evaluate(TOAST_IS_ON_FELT), size
    page.goto("/solver")
    page.locator(".table").wait_for()
    assert page.evaluate(TOAST_IS_ON_FELT)


def test_no_bots_name_is_cut_short_and_a_greek_verb_keeps_its_pronoun(sit, server):
    table = sit(server.deal(seats=("Ann", "easy", "hard")), locale="el", size=SMALL_PHONE)
    page = table.page
    widths = "all => all.map(word => [word.clientWidth, word.scrollWidth])"
    assert all(shown == whole for shown, whole in page.eval_on_selector_all(WORDS, widths))
    table.do("draw")
    expect(table.prompt).to_contain_text("Πήρες")
    assert "Πέταξέ\u00a0το" in table.prompt.text_content()
    page.goto(f"/t/{server.deal(seats=('Ann', *['easy'] * 5), options={'tiles': 160})}")
    expect(page.locator(".chip > .picture:visible")).to_have_count(5)
    expect(page.locator(".chip-name").last).to_have_text("Βίδα 5")


def test_the_beginners_guide_is_for_a_players_first_game(sit, server):
    def new_table():
        return server.deal(stacked_deal("R10 R11 R12"), ("Ann", "Bob"))

    table = sit(new_table())
    page, guide = table.page, table.page.locator("#beginner-guide")
    expect(guide).to_be_visible()
    page.goto(f"/t/{server.deal(seats=('Bob', 'Cleo'))}")
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(guide).to_be_hidden()

    page.goto(f"/t/{new_table()}")
    expect(guide).to_be_visible()
    table.arrange(["R10 R11 R12"])
    table.do("lay")
    page.locator(".chip .opened").wait_for()
    page.goto(f"/t/{new_table()}")
    expect(table.main).to_have_attribute("data-action", "draw")
    expect(guide).to_be_hidden()
