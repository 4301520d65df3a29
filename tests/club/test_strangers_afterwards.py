"""What meeting a stranger leads to: ratings to see, but no invitations, and no unwanted rematch."""

import pytest

from tests.support.club import block
from tilerummy.store.changes import Resignation

OVER = {"seats": ("Ann", "Bob"), "moves": [Resignation(seat=0)]}
PAIRED = {"paired": True, "turn_seconds": 120}


def companions(person):
    found = person.ask("GET", f"/tables/{person.create('me', 'open')}/companions")
    return [each["name"] for each in found["people"]]


def offered_again(person):
    return [tally["again"] for tally in person.ask("GET", "/record")["tallies"]]


@pytest.mark.parametrize("how", ["paired", "listed"])
def test_only_a_private_game_makes_companions(server, person, how):
    ann, settings = person("Ann"), {how: True, "turn_seconds": 120}
    server.deal(seats=("Ann", "Cy"), **settings)
    played = server.deal(**OVER, **settings)
    assert (companions(ann), offered_again(ann)) == ([], [False])
    assert ann.refusal("POST", f"/results/{played}/again", {"id": "a"}) == (404, "no-companion")
    server.deal(**OVER)
    assert (companions(ann), offered_again(ann)) == (["Bob"], [True])


def test_play_again_is_not_offered_with_a_blocked_player_who_cannot_tell(server, person):
    ann = person("Ann")
    block(ann, server.deal(**OVER), "Bob")
    assert (offered_again(ann), offered_again(person("Bob"))) == ([False], [True])


def test_a_block_takes_back_the_consent_to_a_rematch(server, person):
    table, ann = server.deal(**OVER, **PAIRED), person("Ann")
    tabs = ann.open(table), person("Bob").open(table)
    tabs[0].do("rematch")
    block(ann, table, "Bob")
    tabs[1].sync()
    tabs[1].do("rematch")
    assert tabs[1].sync()["rematch"] is None
    for tab in tabs:
        tab.send(type="listen")
    assert [tab.next("chat")["blocked"] for tab in tabs] == [[1], []]


def test_ratings_are_shown_among_strangers_and_to_the_players_of_a_rated_game(server, person):
    ann, eve = person("Ann"), person("Eve")
    server.deal(**OVER, **PAIRED, rated=True)
    [mine] = ann.ask("GET", "/ratings")["ratings"]
    shown = {"seats": [{"rating": mine["rating"], "provisional": True}, None]}
    paired, rated, friendly = (
        f"/tables/{server.deal(seats=('Ann', 'Cy'), **settings)}/ratings"
        for settings in (PAIRED, {"rated": True}, {})
    )
    assert eve.ask("GET", paired) == ann.ask("GET", rated) == shown
    assert eve.refusal("GET", rated)[1] == ann.refusal("GET", friendly)[1] == "no-seat"
