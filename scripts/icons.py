"""Draw the app's icons from icons/tile.svg: `uv run python -m scripts.icons`."""

import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.support import launch

ICONS = Path(__file__).parents[1] / "src" / "tilerummy" / "web" / "static" / "icons"


def drawings() -> dict[str, tuple[int, str]]:
    """Each file's size in pixels, and its picture."""
    tile = (ICONS / "tile.svg").read_text("utf-8")
    # Android cuts its own shape from a square, and is sure to keep only the middle 80%.
    maskable = tile.replace('viewBox="0 0 64 64"', 'viewBox="-6 -6 76 76"').replace(
        'width="64" height="64" rx="13"', 'x="-6" y="-6" width="76" height="76"'
    )
    # Its status bar shows only what is opaque, so there the number is a hole in the tile.
    face = re.findall(r"<(?:rect|path|circle) .*/>", tile)[2:]
    holes = "".join(face).replace("#c22a21", "black").replace("#fffaeb", "white")
    outline = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="6 4.5 52 52">'
        f'<mask id="m">{holes}</mask>'
        '<rect width="64" height="64" fill="white" mask="url(#m)"/></svg>'
    )
    return {
        "tile-192.png": (192, tile),
        "tile-512.png": (512, tile),
        "maskable-512.png": (512, maskable),
        "badge-96.png": (96, outline),
    }


def main() -> None:
    with sync_playwright() as playwright, launch(playwright) as browser:
        for name, (size, picture) in drawings().items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<style>* {{ margin: 0 }} svg {{ display: block }}</style>{picture}")
            page.screenshot(path=ICONS / name, omit_background=True)


if __name__ == "__main__":
    main()
