"""Draw the picture of a link's preview: `uv run python -m scripts.preview_picture`."""

from playwright.sync_api import sync_playwright

from tests.browser.support import launch
from tilerummy.web.previews import PICTURE
from tilerummy.web.scripts import SCRIPTS

STATIC = SCRIPTS.parent
# Some chat apps show only the middle square of the picture, so the tiles keep within that.
LOOK = """
body { display: grid; place-content: center; gap: 26px; height: 630px; margin: 0; --tile: 112px;
       background: radial-gradient(ellipse, var(--felt) 35%, var(--felt-deep) 100%);
       box-shadow: inset 0 0 0 22px var(--wood), inset 0 0 30px 26px rgb(var(--shade) / 60%); }
div { display: flex; gap: 6px; justify-content: center; }
.tile { box-sizing: border-box; }
.tile:nth-child(odd) { rotate: -2deg; }
.tile:nth-child(3n) { rotate: 2.5deg; }
"""


def word(letters, colours):
    tiles = zip(letters, colours, strict=True)
    return "".join(f'<span class="tile" data-face="{c}">{letter}</span>' for letter, c in tiles)


def main():
    with sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 630}, color_scheme="light")
        page.set_content(f"<div>{word('TILE', 'RYKB')}</div><div>{word('RUMMY', 'BKRYB')}</div>")
        for name in ("theme", "tiles"):
            page.add_style_tag(path=STATIC / "css" / f"{name}.css")
        page.add_style_tag(content=LOOK)
        page.screenshot(path=STATIC / PICTURE.removeprefix("/static/"), quality=88)


if __name__ == "__main__":
    main()
