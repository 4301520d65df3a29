"""Pages come in the right language and theme, with their own messages and no others."""

import json
import re

import pytest

from tilerummy.web.scripts import imported


def root(response, attribute):
    return re.search(rf'<html[^>]* {attribute}="(\w+)"', response.text)[1]


def messages(response):
    return json.loads(re.search(r'id="messages">(.*?)</script>', response.text)[1])


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("el", "el"),
        ("el-GR,el;q=0.9,en;q=0.8", "el"),
        ("EL-cy", "el"),
        ("de-DE, el;q=0.8, en;q=0.5", "el"),
        ("en-GB,el;q=0.9", "en"),
        ("fr", "en"),
        ("*", "en"),
        (";;,-,", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_language_is_used(client, accepted, expected):
    assert root(client.get("/", headers={"Accept-Language": accepted}), "lang") == expected


def test_the_switches_are_remembered_apart(client):
    client.post("/api/preferences", json={"language": "el"})
    client.post("/api/preferences", json={"theme": "dark"})
    page = client.get("/new", headers={"Accept-Language": "en"})
    assert (root(page, "lang"), root(page, "data-theme")) == ("el", "dark")
    assert "Νέο παιχνίδι" in page.text


def test_unknown_preferences_are_refused_or_ignored(client):
    assert client.post("/api/preferences", json={"language": "fr"}).status_code == 400
    page = client.get("/", headers={"Cookie": "language=fr; theme=pink", "Accept-Language": "el"})
    assert (root(page, "lang"), root(page, "data-theme")) == ("el", "auto")


def test_a_page_carries_only_its_own_messages(client):
    home, new = (
        messages(client.get(path, headers={"Accept-Language": "el"})) for path in ("/", "/new")
    )
    assert home["{count} round"] == new["{count} round"] == ["{count} παρτίδα", "{count} παρτίδες"]
    assert "Remove this game?" in home.keys() - new.keys()
    assert "Who starts" in new.keys() - home.keys()
    assert messages(client.get("/")) == {}


def test_imports_are_followed_but_types_are_not():
    modules = imported("pages/home.js")
    assert {"pages/setup.js", "lib/i18n.js"} <= set(modules)
    assert "protocol.js" not in modules


def test_a_code_in_the_address_stays_text(client):
    assert "<b>" not in client.get('/join/"><b>').text
