"""Every colour is in theme.css, and no two stylesheets define the same class."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

import tilerummy.web

WEB = Path(tilerummy.web.__file__).parent
SHEETS = {
    f"{path.parent.name}/{path.name}": re.sub(
        r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL
    )
    for path in (WEB / "static" / "css").rglob("*.css")
}
COLOUR = re.compile(
    r"#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\((?!var\()"
    r"|(?<![\w-])(?:white|black|gr[ae]y|silver|red|orange|yellow|gold|ivory|green|blue)(?![\w-])",
    re.IGNORECASE,
)


def colours(css):
    values = re.findall(r":([^;{}]+);", css)
    return [colour for value in values for colour in COLOUR.findall(value)]


def defined(css):
    """The classes that some selector names with no other class or id.

    `.tile` and `.tile:hover span` define `tile`. `.pile .tile` only adjusts it for one place.
    """
    for selectors in re.findall(r"(?<=[{}])\s*([^{}@;]+){", "}" + css):
        for selector in re.split(r",(?![^(]*\))", selectors):
            names = re.findall(r"[.#][a-z][\w-]*", selector)
            if len(names) == 1 and names[0].startswith("."):
                yield names[0]


def test_the_checks_see_what_they_look_for():
    css = """#add, .a:hover b { color: #fff; white-space: pre; border: 1px solid white; }
    @media (hover) { .b, .c :is(.d, .e) { fill: rgb(0 0 0); stroke: rgb(var(--tile-red)); } }"""
    assert colours(css) == ["#fff", "white", "rgb("]
    assert list(defined(css)) == [".a", ".b"]


@pytest.mark.parametrize("name", sorted(SHEETS.keys() - {"css/theme.css"}))
def test_colours_come_from_the_theme(name):
    assert colours(SHEETS[name]) == []


def test_each_class_is_defined_in_one_stylesheet():
    homes = defaultdict(set)
    for name, css in SHEETS.items():
        for found in defined(css):
            homes[found].add(name)
    assert {found: names for found, names in homes.items() if len(names) > 1} == {}


def test_no_has_rule_restyles_every_element():
    """Chromium pools the targets of all `:has()` rules. If one names no class, id or tag, each
    tile that moves restyles the whole page."""
    selectors = re.findall(r"[^{};]*:has\([^{};]*(?={)", "".join(SHEETS.values()))
    assert len(selectors) > 10
    assert [found for found in selectors if re.search(r"[ >+~](\*|::[\w-]+)\s*(,|$)", found)] == []


def test_every_token_is_both_set_and_used():
    css = "".join(SHEETS.values())
    scripts = "".join(path.read_text("utf-8") for path in (WEB / "static" / "js").rglob("*.js"))
    declared = re.findall(r"(--[\w-]+):", css) + re.findall(r'"(--[\w-]+)"', scripts)
    assert set(declared) == set(re.findall(r"var\((--[\w-]+)", css))
