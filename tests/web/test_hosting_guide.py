"""The site serves its own hosting guide, which says the same in both languages."""

import re

from tilerummy.web import manual
from tilerummy.words import LANGUAGES


def test_the_guide_is_in_the_readers_language_under_its_own_title(client):
    headings = set()
    for language in LANGUAGES:
        page = client.get("/hosting", headers={"Accept-Language": language}).text
        [heading] = re.findall(r"<h1>(.*?)</h1>", page)
        assert f"<title>{heading} · " in page and "&gt; .env" in page
        headings.add(heading)
    assert len(headings) == len(LANGUAGES)


def test_every_language_has_the_same_sections_and_commands():
    outlines = {
        tuple(re.findall(r"<h2>|<li>|<code.*?</code>", manual.as_html("hosting", each), re.DOTALL))
        for each in LANGUAGES
    }
    assert len(outlines) == 1
