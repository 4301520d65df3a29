"""What a first visit transfers, headers included: `python -m benchmarks.first_visit`."""

from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.first_visit import first_visit
from tests.browser.support import launch
from tests.support.server import Server


def main():
    print("| Language | Home page, kB | Then the table, kB | In all, kB |\n|---|---|---|---|")
    with (
        TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        for name, locale in (("English", "en"), ("Greek", "el")):
            with browser.new_context(base_url=server.url, locale=locale) as device:
                home, table = (size / 1000 for size in first_visit(device.new_page()))
            print(f"| {name} | {home:.0f} | {table:.0f} | {home + table:.0f} |")


if __name__ == "__main__":
    main()
