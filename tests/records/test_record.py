"""Results, and what they add up to."""

import json
from datetime import UTC, datetime, timedelta

from tilerummy.records import totals
from tilerummy.records.games import Alike, Entrant
from tilerummy.rules import GREEK, Match, RoundScore, shuffled
from tilerummy.store.lists import SortKey
from tilerummy.tables.results import places


def counts(row):
    return row["won"], row["drawn"], row["lost"]


def called(who):
    return who["level"] or who["name"] or who["kind"]


def record(person):
    """By preset, by opponent, and each tally."""
    found = person.ask("GET", "/record")
    return (
        {(row["preset"], row["house_rules"]): counts(row) for row in found["presets"]},
        {called(row["opponent"]): counts(row) for row in found["opponents"]},
        [{called(line): line["wins"] for line in tally["lines"]} for tally in found["tallies"]],
    )


def test_a_record_goes_by_preset_opponent_and_company(site):
    first = site.won("Ann", "Bob", seconds_ago=60)
    site.won("Ann", "Bob", seconds_ago=50)
    site.won("Bob", "Ann", seconds_ago=40, options={"opening_minimum": 0})
    site.left_to("Cy", "Ann", "Bob", seconds_ago=30, preset="classic")
    site.won("Ann", "hard", seconds_ago=20)
    site.deal("Ann", "Bob")
    assert record(site["Ann"]) == (
        {("greek", False): (3, 0, 0), ("greek", True): (0, 0, 1), ("classic", False): (0, 0, 1)},
        {"Bob": (2, 1, 1), "Cy": (0, 0, 1), "hard": (1, 0, 0)},
        [{"Cy": 1, "Ann": 0, "Bob": 0}, {"Ann": 2, "Bob": 1}],
    )
    latest = site["Ann"].ask("GET", "/results")["games"][0]
    seats = [
        (seat["kind"], seat["level"], seat["place"], seat["points"]) for seat in latest["seats"]
    ]
    assert seats == [("me", None, 1, 0), ("bot", "hard", 2, 61)]

    tally = site["Bob"].ask("GET", f"/results/{first}/tally")
    assert (tally["played"], [line["kind"] for line in tally["lines"]]) == (3, ["person", "me"])
    for table in (first, "%00"):
        assert site["Cy"].refusal("GET", f"/results/{table}/tally") == (404, "no-result")
    assert site.player("Bob") not in json.dumps(site["Ann"].ask("GET", "/record"))


def test_a_result_is_saved_once_and_outlives_the_table_and_the_opponent(site):
    ann, bob = site["Ann"], site["Bob"]
    table = site.deal("Ann", "Bob")
    ann.open(table).socket.close()
    bob.open(table).do("resign")
    for person in (ann, bob, ann):
        person.ask("DELETE", f"/tables/{table}")
    assert ann.refusal("GET", f"/tables/{table}/export")[1] == "no-table"
    assert record(ann)[1] == {"Bob": (1, 0, 0)} and record(bob)[1] == {"Ann": (0, 0, 1)}

    bob.http.delete("/api/profile").raise_for_status()
    assert record(ann)[:2] == ({("greek", False): (1, 0, 0)}, {"gone": (1, 0, 0)})
    (game,) = ann.ask("GET", "/results")["games"]
    assert not game["listed"] and "Bob" not in json.dumps(game)


def test_leaving_a_game_to_the_bots_is_a_loss_but_putting_away_a_shared_one_is_nothing(site):
    for seats in (("Ann", "easy", "easy"), ("Ann", "Ann"), ("Ann", "Ann", "easy")):
        site["Ann"].ask("DELETE", f"/tables/{site.deal(*seats)}")
    assert record(site["Ann"]) == ({("greek", False): (0, 0, 1)}, {"easy": (0, 0, 1)}, [])

    with_a_guest = site.deal("Bob", "Cy", "Cy")
    for name in ("Bob", "Cy"):
        site[name].ask("DELETE", f"/tables/{with_a_guest}")
    assert record(site["Bob"])[1] == {"Cy": (0, 0, 1)}


def test_who_left_a_running_match_gets_its_result_in_the_profile_that_they_have_by_then(site):
    table = site.deal("Ann", "Bob", "Cy", "Di")
    for name in ("Cy", "Di"):
        site[name].ask("DELETE", f"/tables/{table}")
    site.merge("Cy", "Eve")
    site["Di"].http.delete("/api/profile").raise_for_status()
    site["Bob"].ask("DELETE", f"/tables/{table}")
    assert record(site["Eve"])[1] == {"Ann": (0, 0, 1), "Bob": (0, 1, 0), "gone": (0, 1, 0)}


def test_profiles_that_merge_keep_their_tally_but_no_win_over_themselves(site):
    site.won("Ann", "Bob")
    site.won("Bob", "Cy")
    site.won("Cy", "Ann")
    site.merge("Bob", "Ann")
    presets, opponents, tallies = record(site["Ann"])
    assert (presets, opponents) == ({("greek", False): (1, 0, 1)}, {"Cy": (1, 0, 1)})
    assert {"Ann": 1, "Bob": 0} in tallies
    assert [*record(site["Cy"])[1].values()] == [(1, 0, 1)]


def test_results_are_paged_without_gaps(site, monkeypatch):
    monkeypatch.setattr("tilerummy.web.routes.record.RECENT_GAMES", 2)
    made = [site.left_to("Ann", "Ann", seconds_ago=ago) for ago in range(5)]
    pages = [site["Ann"].ask("GET", "/results")]
    while older := pages[-1]["older"]:
        pages.append(site["Ann"].ask("GET", f"/results?before={older}"))
    assert [game["id"] for page in pages for game in page["games"]] == made
    assert site["Ann"].refusal("GET", "/results?before=soon") == (400, "malformed")


def test_ties_share_a_place_and_those_who_resigned_come_last():
    match = Match.start(GREEK, shuffled(GREEK, 0), 4)

    def placed(points, winners, resigned=()):
        ended = match
        for seat in resigned:
            ended = ended.resign(seat)
        found = places(ended.ended(RoundScore(points, points, winners)), winners)
        return [found[seat] for seat in range(4)]

    assert placed((9, 0, 9, 30), (1,)) == [2, 1, 2, 4]
    assert placed((5, 5, 1, 30), (0, 1), resigned=[2]) == [1, 1, 4, 3]


def test_people_on_one_device_have_a_tally_by_name_whatever_their_seats():
    def game(*seats):
        entrants = [Entrant(n, place, None, "me", name) for n, (name, place) in enumerate(seats)]
        return Alike(SortKey(0, ""), 1, "greek", False, entrants)

    games = [game(("Mum", 1), ("Kid", 2)), game(("kid", 1), ("Mum", 1)), game(("", 1), ("", 2))]
    found = [[(who.name, n) for who, n in t.lines] for t in totals.tallies_with_people(games)]
    assert found == [[("Mum", 2), ("Kid", 1)], [("", 1), ("", 0)]]
    assert not totals.by_preset(games, "me")


def test_a_streak_lasts_through_today_and_joins_up_in_a_merge(site):
    def solve(name, days_ago):
        day = datetime.now(UTC).date() - timedelta(days_ago)
        return site[name].http.put(f"/api/streak/{day}")

    for days_ago in (6, 5, 4, 1, 1):
        streak = solve("Ann", days_ago).json()
    assert streak == {"current": 1, "best": 3, "solved": 4, "today": False}
    assert [solve("Bob", ago).json()["current"] for ago in (3, 2, 0, 1)] == [0, 0, 1, 4]
    site.merge("Bob", "Ann")
    assert site["Ann"].ask("GET", "/streak") == {
        "current": 7,
        "best": 7,
        "solved": 7,
        "today": True,
    }
    assert [solve("Ann", ago).json()["code"] for ago in (-2, 400)] == ["no-such-day"] * 2
