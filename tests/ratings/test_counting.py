"""Each result counts once, for the right profile, whatever happens meanwhile."""

import pytest

from tilerummy.ratings import counting, model
from tilerummy.store.changes import Resignation
from tilerummy.store.database import StoreError, writing
from tilerummy.store.entries import Seat
from tilerummy.store.schema.ratings import uncounted_matches
from tilerummy.tables import paired
from tilerummy.tables.refusals import Refusal

from .support import change, changes_of, mine, plant


def test_a_result_moves_its_presets_ratings_and_shows_in_the_record(site):
    table = site.won("Ann", "Bob", rated=True)
    site.won("Ann", "Bob")
    gain = change(site["Ann"], table)
    assert gain > 0 and change(site["Bob"], table) == -gain
    shown = mine(site["Ann"])
    assert shown["history"] == [1200, 1200 + gain] and shown["provisional"] and not shown["listed"]
    assert mine(site["Ann"], "classic") is None
    games = site["Ann"].ask("GET", "/results")["games"]
    assert {game["rating_change"] for game in games} == {gain, None}
    for asked in table, "x%00":
        assert site["Eve"].refusal("GET", f"/results/{asked}/rating") == (404, "not-counted")


def test_what_follows_a_finished_match_does_not_count_it_again(site):
    table = site.won("Ann", "Bob", rated=True)
    assert mine(site["Ann"])["games"] == 1
    site["Ann"].open(table).do("rematch")
    for name in "Ann", "Bob":
        site[name].ask("DELETE", f"/tables/{table}")
    assert mine(site["Ann"])["games"] == 1


def test_a_table_that_is_asked_for_again_after_its_removal_counts_too(site):
    ann = site["Ann"]
    asked = {"id": "same", "seats": [{"kind": "me"}, {"kind": "bot"}], "settings": {"rated": True}}
    for games in 1, 2:
        table = ann.ask("POST", "/tables", asked)["id"]
        ann.ask("DELETE", f"/tables/{table}")
        assert mine(ann)["games"] == games
    seats = [Seat(kind="person", player=site.player("Ann")), Seat(kind="bot", level="easy")]
    with pytest.raises(Refusal, match="no such table"), writing(site.engine) as connection:
        paired.deal(connection, table, paired.settings("greek", 60), seats)


def test_a_rating_settles_and_names_an_opponent(site):
    plant(site.engine, site.player("Ann"), 1780, "classic", deviation=101, settled=False)
    table = site.left_to("Ann", "expert", preset="classic", rated=True)
    assert not site["Ann"].ask("GET", f"/results/{table}/rating")["provisional"]
    assert site["Ann"].ask("GET", "/ratings")["opponents"]["classic"] == "expert"


def test_a_fault_half_way_through_a_match_leaves_it_whole_for_the_next_try(site, monkeypatch):
    save, saved = counting._save, []

    def fail_once(connection, match, seat, *rest):
        saved.append(seat)
        if saved == [0, 1]:
            raise StoreError("The disk is full.")
        save(connection, match, seat, *rest)

    monkeypatch.setattr(counting, "_save", fail_once)
    table = site.won("Ann", "Bob", rated=True)
    site["Ann"].refusal("GET", "/ratings")  # It meets the fault, unless the server already has.
    assert change(site["Ann"], table) == -change(site["Bob"], table)
    assert saved == [0, 1, 0, 1] and mine(site["Ann"])["games"] == 1


def test_a_damaged_result_does_not_hold_up_the_others(site):
    with writing(site.engine) as connection:
        connection.execute(uncounted_matches.insert().values(table_id="x", finished_ms=0, body="{"))
    assert change(site["Ann"], site.won("Ann", "Bob", rated=True)) > 0


@pytest.mark.parametrize("merged, heir", [("Phone", "Laptop"), ("Laptop", "Phone")])
def test_a_merge_keeps_the_rating_with_more_games(site, merged, heir):
    for _ in range(2):
        site.left_to("easy", "Phone", rated=True)
    table = site.left_to("Laptop", "expert", rated=True)
    site.left_to("Laptop", "easy", preset="classic", rated=True)
    greek, classic = mine(site["Phone"]), mine(site["Laptop"], "classic")
    site.merge(merged, heir)
    assert (mine(site[heir]), mine(site[heir], "classic")) == (greek, classic)
    assert change(site[heir], table) > 0
    site.left_to("easy", heir, rated=True)
    assert mine(site[heir])["history"][:-1] == greek["history"]


def test_a_game_that_comes_with_a_merge_can_be_lost_but_not_won(site):
    lost, won = (site.deal("Spare", "Bob", rated=True) for _ in range(2))
    site.merge("Spare", "Ann")
    site["Ann"].open(lost).do("resign")
    site["Bob"].open(won).do("resign")
    assert change(site["Ann"], lost) < 0 and change(site["Bob"], won) < 0
    assert mine(site["Ann"])["games"] == 1
    tab = site["Ann"].open(won)
    tab.do("rematch")
    again = site["Bob"].open(tab.sync()["rematch"])
    again.do("ready")
    again.do("resign")
    assert change(site["Ann"], tab.state["rematch"]) > 0


def test_a_merge_that_overtakes_the_counting_gains_nothing_either(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(counting.devices, "try_lock", lambda _: False)
        site.won("Spare", "Bob", rated=True)
        lost = site.won("Bob", "Spare", rated=True)
        site.merge("Spare", "Ann")
    assert change(site["Ann"], lost) < 0 and mine(site["Ann"])["games"] == 1


def test_two_seats_that_a_merge_joins_are_both_lost_and_count_once(site):
    table = site.deal("Ann", "Spare", "Bob", rated=True)
    lobby = site["Ann"].create("me", "open", "open", rated=True)
    site["Spare"].join(site["Ann"].code(lobby))
    site.merge("Spare", "Ann")
    assert change(site["Ann"], table) < 0 < change(site["Bob"], table)
    assert mine(site["Ann"])["games"] == 1
    assert site["Ann"].open(lobby).state["you"]["seats"] == [0]


def test_a_deletion_erases_a_rating_and_the_opponent_still_wins(site):
    site.left_to("Ann", "easy", rated=True)
    table = site.deal("Ann", "Bob", rated=True)
    assert mine(site["Ann"])
    assert len(site["Ann"].ask("GET", "/profile/download")["data"]["rating_changes"]) == 1
    site["Ann"].http.delete("/api/profile").raise_for_status()
    assert change(site["Bob"], table) > 0
    assert changes_of(site.engine, site.player("Ann")) == [] and mine(site["Ann"]) is None


def test_at_a_big_table_each_is_rated_against_all_the_others(site):
    plant(site.engine, site.player("Bob"), 1500)
    moves = [Resignation(seat=seat) for seat in (0, 2, 3)]
    table = site.deal("Ann", "Bob", "hard", "Cat", moves=moves, rated=True)
    others = [model.NEWCOMER, model.of_bot("greek", "hard"), model.NEWCOMER]
    expected = model.after_match(model.Strength(1500, 60), others, "won", "greek")
    assert change(site["Bob"], table) == expected.rating - 1500
    assert change(site["Ann"], table) == change(site["Cat"], table) < 0
