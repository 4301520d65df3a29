"""The network drops after a request has reached the server, on a browser's very first visit."""

import urllib.request

from playwright.sync_api import expect

from tests.support.people import Person


def lose_one_answer(page, pattern):
    """Playwright's own `route.fetch` would keep the answer's cookie, so urllib sends it."""

    def cut(route):
        request = route.request
        if request.method == "GET" or lost:
            return route.continue_()
        sent = urllib.request.Request(
            request.url, request.post_data_buffer, request.all_headers(), method=request.method
        )
        lost.append(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sent).status)
        return route.abort()

    lost = []
    page.context.route(pattern, cut)
    return lost


def press_twice(page, name):
    page.get_by_role("button", name=name).click()
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    page.get_by_role("button", name=name).click()
    page.wait_for_url("**/t/*")


def test_play_now_makes_one_game_and_the_next_visit_another(visit):
    page = visit("/")
    lost = lose_one_answer(page, "**/api/tables")
    press_twice(page, "Play now")
    page.go_back()
    expect(page.locator(".games li")).to_have_count(1)
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/t/*")
    page.go_back()
    expect(page.locator(".games li")).to_have_count(2)
    assert lost == [200]


def test_take_a_seat_takes_one(visit, server):
    with Person(server) as host:
        table = host.create("me", "open", "open")
        page = visit(f"/join/{host.code(table)}")
        lost = lose_one_answer(page, "**/api/invitations/*")
        press_twice(page, "Take a seat")
        assert [seat["kind"] for seat in host.open(table).state["seats"]][1:] == ["person", "open"]
    assert lost == [200]


def test_a_seat_that_is_moved_arrives(visit, server):
    with Person(server, Host="192.168.1.20") as laptop:
        table = laptop.create("me", "easy", starter=0)
        link = laptop.ask("POST", f"/tables/{table}/carry")["url"]
    page = visit("/healthz")
    lost = lose_one_answer(page, "**/claim")
    page.goto(link.removeprefix("http://192.168.1.20"))
    page.wait_for_url(f"**/t/{table}")
    expect(page.locator(".rack .tile")).to_have_count(14)
    assert lost == [200]
