"""An invitation that works only at home points to the hosting guide."""

from playwright.sync_api import expect

from .fit import assert_fits
from .support import SMALL_PHONE, assert_accessible


def test_the_invitation_leads_to_the_guide_and_keeps_the_table_open(visit):
    # The script that slows taps down cannot run in a tab that a link opens.
    page = visit("/new?with=friends", SMALL_PHONE, double_taps=True, locale="el")
    page.locator("#start").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Δεν είναι σε αυτό το Wi-Fi;").click()
    guide = opened.value
    expect(guide.locator("h1")).to_have_text("Βάλε το παιχνίδι στο ίντερνετ")
    expect(page.locator("#lobby")).to_be_visible()
    guide.wait_for_load_state()
    assert_fits(guide, [SMALL_PHONE], [100, 150])
    assert_accessible(guide)


def test_a_site_on_the_internet_needs_no_guide(visit):
    def as_public(route):
        route.fulfill(json=route.fetch().json() | public)

    public = {"url": "https://rummy.test/join/ABCDEF", "qr": "data:,", "wifi": "unavailable"}
    page = visit("/new?with=friends")
    page.route("**/invite", as_public)
    page.locator("#start").click()
    page.locator(".code").wait_for()
    expect(page.locator("[href='/hosting']")).to_have_count(0)
