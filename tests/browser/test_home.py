"""The home page keeps up with my games, and holds still while it does."""

from playwright.sync_api import expect

from tests.support.people import Person

from .support import SMALL_PHONE
from .test_site import as_person, my_latest


def test_my_games_follow_the_tables_and_play_now_stays_put(visit, server):
    with Person(server) as host:
        table = host.create("me", "open", starter=1)
        page = as_person(visit, server, "/healthz", size=SMALL_PHONE)
        page.request.post(f"/api/tables/{table}/join", data={"name": "Ann"})
        page.clock.install(time=0)
        page.clock.pause_at(600)
        page.goto("/")
        status, play = page.locator("#running .game-status"), page.locator("#play")
        expect(status).to_have_text("Not started yet")
        expect(play).to_be_in_viewport(ratio=1)
        place = play.bounding_box()

        page.get_by_label("Remove").click()
        expect(page.get_by_role("dialog")).to_contain_text("give up your seat")
        host.open(table).do("start")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("status")).to_have_text("The game has already started.")
    expect(status).to_have_text("Your turn")

    server.deal(seats=("Ann", "Bob"))
    page.request.delete(f"/api/tables/{table}")
    page.clock.run_for(15_000)
    expect(page.locator(".game-status")).to_have_text(["No longer yours", "Your turn"])
    expect(page.locator("#running").get_by_label("Remove")).to_be_focused()
    assert play.bounding_box() == place

    page.route("**/api/tables", lambda route: route.abort())
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.route("**/api/tables", lambda route: route.fulfill(json={"tables": [], "damaged": ["x"]}))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".game-link").last).to_contain_text("A damaged game")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_switch_sets_the_rules_and_the_code_box_takes_a_message(visit, server):
    page = visit("/")
    page.get_by_role("radio", name="Classic").check()
    expect(page.locator("#quick-game")).to_have_text("Against 2 bots · Classic rules")
    page.get_by_role("button", name="Play now").click()
    made = my_latest(page)
    assert made["settings"]["preset"] == "classic"

    page.goto("/")
    expect(page.get_by_role("radio", name="Classic")).to_be_checked()
    with Person(server) as host:
        link = f"{server.url}/join/{host.code(host.create('me', 'open'))}"
    page.get_by_label("Were you given a code").fill(f"Come and play: {link}!")
    page.keyboard.press("Enter")
    expect(page).to_have_url(link)
