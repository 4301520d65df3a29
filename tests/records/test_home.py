"""What the home page asks for, and the way to older games."""

from tilerummy.web.routes import home

DAY = 24 * 3600


def ids(answer):
    return [table["id"] for table in answer["tables"]]


def test_my_turns_come_first_by_deadline_however_many_newer_games_there_are(site, monkeypatch):
    for limit, most in (("ON_TURN", 5), ("OFF_TURN", 1), ("FINISHED", 1)):
        monkeypatch.setattr(home, limit, most)
    alone = site.deal("Ann", "easy", seconds_ago=1)
    live = site.deal("Ann", "Bob", seconds_ago=9 * DAY)
    later = site.deal("Ann", "Bob", turn_days=7, seconds_ago=3 * DAY)
    sooner = site.deal("Ann", "easy", turn_days=1, seconds_ago=60)
    theirs = [site.deal("Bob", "Ann", turn_days=1, seconds_ago=ago) for ago in (2, 3)]
    finished = [site.won("Ann", "Bob", seconds_ago=ago) for ago in (4, 5)]

    ann = site["Ann"]
    found = ann.ask("GET", "/home")
    assert ids(found) == [sooner, later, live, alone, theirs[0], finished[0]]
    assert [table["waiting"] for table in found["tables"]] == [True] * 4 + [False] * 2
    assert (found["waiting"], found["more_running"], found["more_finished"]) == (3, True, True)
    assert round((found["tables"][1]["deadline_ms"] - found["now_ms"]) / 1000 / DAY) == 4
    assert ann.ask("GET", "/next-table") == {"id": sooner, "count": 3}
    assert ann.ask("GET", f"/next-table?after={sooner}") == {"id": later, "count": 2}
    monkeypatch.setattr(home, "ON_TURN", 1)
    assert ann.ask("GET", "/home")["waiting"] == 3

    pages = [ann.ask("GET", "/tables?most=3")]
    while older := pages[-1]["older"]:
        pages.append(ann.ask("GET", f"/tables?most=3&before={older}"))
    everything = [alone, *theirs, *finished, sooner, later, live]
    assert [each for page in pages for each in ids(page)] == everything
    assert ids(ann.ask("GET", "/tables")) == everything


def test_the_turn_passes_from_one_list_to_the_other(site):
    table = site.deal("Ann", "Bob", turn_days=3)
    tab = site["Ann"].open(table)
    tab.do("draw", stack=0)
    tab.do("discard", tile=tab.state["you"]["drawn"])
    assert [site[name].ask("GET", "/next-table")["id"] for name in ("Ann", "Bob")] == [None, table]
    tab.do("resign")
    found = site["Bob"].ask("GET", "/home")
    assert (found["waiting"], found["tables"][0]["status"]) == (0, "finished")
