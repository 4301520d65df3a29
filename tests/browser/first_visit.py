"""Counting the bytes of a first visit."""


def first_visit(page):
    """The bytes that come over HTTP for the home page, and then for the table of "Play now"."""
    sizes = []
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
    network.send("Network.enable")
    page.goto("/", wait_until="networkidle")
    home = sum(sizes)
    page.locator("#play").click()
    page.locator(".rack .tile").first.wait_for()
    page.wait_for_load_state("networkidle")
    return home, sum(sizes) - home
