"""What a chat app is told of a link."""

import asyncio
import html
import re

import pytest

from tilerummy.store.database import StoreError
from tilerummy.web import previews


def tags(client, path, **headers):
    page = client.get(path, headers=headers)
    assert page.status_code == 200
    found = re.findall(r'property="og:(\w+)" content="([^"<>]*)"', page.text)
    return {name: html.unescape(content) for name, content in found}


def invitation(client, name="Μαρία", language="el", **settings):
    body = {"seats": [{"kind": "me", "name": name}, {"kind": "open"}], "settings": settings}
    table = client.post("/api/tables", json=body, headers={"Accept-Language": language}).json()
    code = client.get(f"/api/tables/{table['id']}/invite").json()["code"]
    client.cookies.clear()
    return f"/join/{code}"


def test_any_page_has_the_general_preview_with_our_picture(client):
    found = tags(client, "/rules")
    assert found["title"] == "Tile Rummy"
    assert found["image"] == f"https://rummy.test{previews.PICTURE}"
    assert client.get(previews.PICTURE).headers["content-type"] == "image/jpeg"


def test_an_invitation_names_its_host_and_rules_in_the_hosts_language(client):
    path = invitation(client, preset="classic", options={"opening_minimum": 0}, rounds=3)
    found = tags(client, path, **{"Accept-Language": "en"})
    assert found["title"] == "Μαρία: «Έλα να παίξουμε Tile Rummy!»"
    assert found["description"] == "Κλασικοί κανόνες · 1 κανόνας της παρέας · 3 παρτίδες"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"turn_days": 3}, "3 days a turn"),
        ({"turn_days": 0}, "A turn at a time, with no time limit"),
        ({"rounds": 20, "options": {"target": 200}}, "1 house rule · to 200 points"),
    ],
)
def test_the_pace_and_the_length_are_told(client, settings, words):
    found = tags(client, invitation(client, language="en", **settings))
    assert found["description"] == f"Greek rules · {words}"


def test_a_name_stays_text(client):
    name = '"><b>{name}&amp;'
    assert tags(client, invitation(client, name, "en"))["title"].startswith(f"{name} invites you")


def test_previews_share_the_limit_on_wrong_codes(client):
    path = invitation(client)
    assert all("Μαρία" in tags(client, path)["title"] for _ in range(12))
    assert {tags(client, "/join/222222")["title"] for _ in range(10)} == {"Tile Rummy"}
    assert tags(client, path)["title"] == "Tile Rummy"
    assert client.get(path.replace("/join", "/api/invitations")).status_code == 429


@pytest.mark.parametrize("hangs", [False, True])
def test_the_page_comes_while_the_database_is_away(client, monkeypatch, hangs):
    async def away(_):
        await asyncio.sleep(60 if hangs else 0)
        raise StoreError("It is away.")

    path = invitation(client)
    monkeypatch.setattr(previews, "LOOKUP_SECONDS", 0.05)
    monkeypatch.setattr(client.app.state.services.rooms.store, "read", away)
    assert tags(client, path)["title"] == "Tile Rummy"
