"""Turning notifications on, and the service worker. `push.js` stands in for the browser's part."""

import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.people import PATIENCE, Person
from tests.support.push import PushService

from .fit import assert_fits
from .support import SMALL_PHONE, assert_accessible

STAND_IN = Path(__file__).with_name("push.js").read_text("utf-8")
IPHONE_IN_SAFARI = """delete window.PushManager;
Object.defineProperty(navigator, "standalone", { value: false });"""


def stand_in(*inboxes, answer="granted"):
    given = {"subscriptions": [inbox.subscription for inbox in inboxes], "answer": answer}
    return f"{STAND_IN}\nstandInForPush({json.dumps(given)});"


@pytest.fixture
def device(visit, server):
    def open_page(path, script, **options):
        page = visit(None, SMALL_PHONE, **options)
        page.context.add_cookies([server.cookie("Bob")])
        page.context.add_init_script(script)
        page.goto(path)
        return page

    return open_page


def eventually(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)
    return found


def take_turn(person, table):
    tab = person.open(table)
    tab.do("draw", stack=0)
    tab.do("discard", tile=tab.state["you"]["drawn"])


def test_from_a_tap_to_a_notification_and_back_to_the_table(device, server):
    with PushService() as service, Person(server, "Ann") as ann, Person(server, "Bob") as bob:
        server.push_to(service)
        key = bob.ask("GET", "/notifications")["key"]
        first, second, third = (service.inbox(key) for _ in range(3))
        page = device("/me", stand_in(first, second))
        page.get_by_role("button", name="Turn notifications on").click()
        expect(page.get_by_role("button", name="Turn notifications off")).to_be_focused()

        # The push service ends the subscription after this message, and the next page renews it.
        first.answers = [410]
        table = server.deal(seats=("Ann", "Bob"), turn_days=0)
        take_turn(ann, table)
        message = first.next().message
        bob.poll("/notifications", lambda setting: setting["endpoint"] is None)
        page.goto("/rules")

        def subscribed_to(inbox):
            wanted = inbox.subscription["endpoint"]
            eventually(page, lambda: bob.ask("GET", "/notifications")["endpoint"] == wanted)

        subscribed_to(second)
        [worker] = page.context.service_workers
        worker.evaluate(f"() => {{ {stand_in(third)} }}")
        worker.evaluate("renewSubscription()")
        subscribed_to(third)

    browser, registrations = page.context.new_cdp_session(page), []
    browser.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    browser.send("ServiceWorker.enable")
    [found] = eventually(
        page, lambda: [r for told in registrations for r in told["registrations"]]
    )[:1]

    def deliver(**changes):
        to = {"origin": server.url, "registrationId": found["registrationId"]}
        browser.send(
            "ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message | changes)}
        )

    def shown(title):
        script = "title => [...shown.values()].filter((each) => each.title === title)"
        return eventually(page, lambda: worker.evaluate(script, title))[0]

    deliver()
    turn = shown("Your turn")
    assert (turn["tag"], turn["renotify"], turn["data"]["path"]) == (table, True, f"/t/{table}")
    assert worker.evaluate("badge") == 1
    deliver(title="Sent twice")
    assert not shown("Sent twice")["renotify"] and worker.evaluate("shown.size") == 1

    page.goto(f"/t/{table}")
    deliver(title="While looking", id="new")
    deliver(title="Another game", table="other")
    shown("Another game")
    assert worker.evaluate("[...shown.values()].map((each) => each.title)") == [
        "Sent twice",
        "Another game",
    ]
    taps = """async (paths) => {
        const done = [];
        WindowClient.prototype.focus = async () => done.push("focus");
        clients.openWindow = async (path) => done.push(path);
        for (const path of paths) await openPage(path);
        return done;
    }"""
    assert worker.evaluate(taps, [f"/t/{table}", "/t/other"]) == ["focus", "/t/other"]


def test_a_lobby_offers_notifications_and_a_no_is_respected(device, server):
    with Person(server, "Bob") as bob:
        table = bob.create("me", "open", turn_days=1)
    page = device(f"/t/{table}", stand_in(), locale="el")
    line = page.locator("#lobby .notify-offer")
    expect(line.get_by_role("button")).to_have_text(["Ειδοποίησέ με", "Όχι, ευχαριστώ"])
    assert page.evaluate("Notification.permission") == "default"
    assert_fits(page, percents=[150])
    line.get_by_role("button").last.click()
    expect(line).to_be_hidden()
    page.reload()
    page.wait_for_function("() => document.querySelector('.notify-offer')?.childElementCount")
    expect(line).to_be_hidden()


def test_without_push_a_turn_still_shows_in_the_title_the_icons_and_a_buzz(device, server):
    table = server.deal(seats=("Ann", "Bob"), turn_days=1)
    notified = (
        f"shown.set('{table}', {{}}); navigator.serviceWorker.register('/service-worker.js');"
    )
    plain_http = "Object.defineProperty(window, 'isSecureContext', { value: false });"
    page = device(f"/t/{table}", stand_in() + notified + plain_http)
    line = page.locator(".notify-offer")
    expect(line).to_contain_text("No notifications here: the site has no https.")
    assert_fits(page, percents=[150])
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => shown.size === 0 && window.badge === 0")
    line.get_by_role("button").click()
    page.evaluate(
        "performance.now = ((now) => () => now() + 60000)(performance.now.bind(performance))"
    )
    with Person(server, "Ann") as ann:
        take_turn(ann, table)
    expect(page.locator("link[rel=icon]")).to_have_attribute(
        "href", "/static/icons/tile-waiting.svg"
    )
    page.wait_for_function("() => badge === 1 && buzzes === 1")
    assert page.title().startswith("Your turn")


@pytest.mark.slow
def test_the_installed_app_has_a_page_for_when_the_server_is_away(device, server):
    page = device("/healthz", stand_in() + "localStorage.permission = 'granted'")
    page.request.post("/api/preferences", data={"language": "el"})
    page.goto("/rules")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        width = int.from_bytes(page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"
    page.context.set_offline(True)
    page.goto("/solver")
    expect(page.get_by_role("heading")).to_have_text("Δεν υπάρχει σύνδεση")
    assert_fits(page, percents=[150])
    page.context.set_offline(False)
    expect(page.locator(".site-header")).to_be_visible()
    assert page.url.endswith("/solver") and page.evaluate("caches.keys()") == []


def test_an_iphone_is_told_how_to_bring_its_profile_to_the_home_screen(device):
    page = device("/me#notifications", IPHONE_IN_SAFARI, locale="el", has_touch=True)
    card = page.locator("#notifications")
    expect(card.get_by_role("status")).to_contain_text("Αφετηρίας")
    expect(card).to_be_in_viewport()
    assert_fits(page, percents=[150])
    assert_accessible(page)
    card.get_by_role("link").click()
    expect(page.get_by_role("dialog")).to_be_visible()
