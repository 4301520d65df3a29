"""Being away, idle or back at a live table, on one device or two."""

from tests.coach.rounds import known_round
from tests.multiplayer.test_newcomers import GOING_OUT
from tests.support.games import stacked_deal
from tests.support.people import AWAY_SECONDS, on_turn
from tilerummy.tables.minding import IDLE_MS

IDLE_SECONDS = IDLE_MS // 1000


def seat(tab, number=0):
    return tab.sync()["seats"][number]


def test_a_player_is_looking_while_any_of_their_tabs_is_visible(server, person):
    table, ann = server.deal(seats=("Ann", "Bob")), person("Ann")
    laptop, bob = ann.open(table, visible=False), person("Bob").open(table)
    assert seat(bob)["present"] and not seat(bob)["looking"]
    phone = ann.open(table)
    for tab, visible, looking in [
        (laptop, True, True),
        (phone, False, True),
        (laptop, False, False),
    ]:
        tab.send(type="visibility", visible=visible)
        tab.sync()
        assert seat(bob)["looking"] == looking
    assert bob.state["revision"] == 2


def test_arranging_tiles_is_not_idling_and_an_idle_player_returns_by_a_command(server, person):
    table = server.deal(seats=("Ann", "Bob"))
    ann, bob = person("Ann").open(table), person("Bob").open(table)
    server.skip(IDLE_SECONDS)
    ann.send(type="draft", serial=0, table=[ann.state["you"]["rack"][:1]])
    bob.next("draft")
    assert bob.state["seats"][0]["mind_in_ms"] > IDLE_MS - 1000
    assert bob.attempt("mind", seat=0)["code"] == "player-present"

    server.skip(IDLE_SECONDS)
    bob.do("mind", seat=0)
    bob.until(on_turn)
    again = person("Ann").open(table)
    assert seat(again)["minded"] and seat(again)["idle"]
    again.do("take_back")
    assert not again.state["seats"][0]["minded"]
    for tab in (again, ann):
        assert {each["by"] for each in tab.sync()["catch_up"]["for_me"]} == {"bot"}


def test_an_absent_player_is_back_once_they_look_and_alone_learns_what_was_drawn(server, person):
    rack = "R1 R3 R5 R7 R9 K2 K4 K6 K8 Y1 Y3 Y5 B2 B4"
    table = server.deal(stacked_deal(rack), ("Ann", "Bob"))
    bob = person("Bob").open(table)
    server.skip(AWAY_SECONDS)
    bob.do("mind", seat=0)
    thrown = bob.until(on_turn)["round"]["discards"]
    ann = person("Ann").open(table, visible=False)
    drawn, _ = [each["drew"] for each in ann.state["catch_up"]["for_me"]]
    held = sorted(ann.state["you"]["rack"] + thrown)
    assert held == sorted(
        [
            *["R1", "R3", "R5", "R7", "R9", "K2", "K4", "K6", "K8", "Y1", "Y3", "Y5", "B2", "B4"],
            drawn,
        ]
    )
    assert person("Bob").open(table).state["catch_up"]["for_me"] == []
    assert person().open(table).state["catch_up"] is None
    assert seat(ann)["minded"]
    ann.send(type="visibility", visible=True)
    assert ann.until(lambda state: not state["seats"][0]["minded"])["catch_up"]["for_me"]


def test_what_a_bot_did_is_told_across_the_end_of_a_round(server, person):
    table = server.deal(stacked_deal(GOING_OUT), ("Ann", "Bob"), rounds=2)
    bob = person("Bob").open(table)
    server.skip(AWAY_SECONDS)
    bob.do("mind", seat=0)
    bob.until(lambda state: state["round"]["phase"] == "over")
    bob.do("next_round")
    state = person("Ann").open(table).state
    events = {event["revision"]: event for event in state["catch_up"]["events"]}
    (played,) = state["catch_up"]["for_me"]
    assert len(events[played["revision"]]["tiles"]) == 14 and state["last_round"]["number"] == 1


def test_the_catch_up_begins_at_my_last_move_with_the_table_that_i_left(server, person):
    order, moves = known_round()
    table = server.deal(order, ("Ann", "Bob"), moves[:-1])
    missed = person("Ann").open(table).state["catch_up"]
    assert missed["table"] == [["R10", "R11", "R12", "R13"]] and missed["for_me"] == []
    assert [event["type"] for event in missed["events"]] == ["laid", "drew", "discarded"]
    assert person("Bob").open(table).state["catch_up"] is None


def test_between_rounds_a_seat_waits_too_and_its_next_player_is_told_nothing_of_it(server, person):
    order, moves = known_round()
    table = server.deal(order, ("Ann", "Bob"), moves, rounds=2)
    ann = person("Ann")
    host = ann.open(table)
    assert host.attempt("free_seat", seat=1)["code"] == "too-soon"
    server.skip(AWAY_SECONDS)
    host.do("free_seat", seat=1)
    cy = person()
    cy.join(ann.code(table))
    assert cy.open(table).state["catch_up"] is None


def test_each_device_of_a_shared_player_has_its_own_cover_and_catch_up(server, person):
    order, moves = known_round()
    table, family = server.deal(order, ("Ann", "Ann"), moves[:4]), person("Ann")
    tablet, phone = family.open(table), family.open(table)
    assert tablet.state["catch_up"] is None
    tablet.send(type="look", seat=0)
    assert [event["seat"] for event in tablet.sync()["catch_up"]["events"]] == [1, 1]
    tablet.send(type="draft", serial=0, table=[["R10"]])
    assert phone.next("draft")["table"] == [[None]] and phone.sync()["you"]["rack"] == []
