"""Saving the arena's games, and reviewing an exported game from its file."""

import json

import pytest
from typer.testing import CliRunner

from tests.coach.rounds import known_round
from tests.store.test_record import random_game
from tilerummy.arena import ArenaError, Tournament
from tilerummy.cli.main import app
from tilerummy.rules import house_rules
from tilerummy.store.record import replay
from tilerummy.tables import game_files
from tilerummy.words import words


def rounds_in(text):
    return game_files.played_rounds(text, words("en"))


def test_saved_games_replay_to_the_tournaments_own_results(tmp_path):
    rules = house_rules("greek", {"take_discard": True, "draw": "first"})
    tournament = Tournament(("easy", "tests.outside.bots:Plain"), rules, 4, time_limit=None)
    results = tournament.run(save=tmp_path / "new")
    assert results == tournament.run()
    points = []
    for game, path in enumerate(sorted((tmp_path / "new").iterdir())):
        text = path.read_text("utf-8")
        assert json.loads(text)["players"][game % 2] == {"name": "easy", "bot": "easy"}
        *_, match = replay(text)
        assert match.over and match.rules == rules
        points.append(match.scores[0].points[game % 2])
    assert (len(points), sum(points) / 4) == (4, results.players[0].points)
    with pytest.raises(ArenaError, match="has saved games already"):
        tournament.run(save=tmp_path / "new")
    with pytest.raises(ArenaError, match="Cannot make the folder"):
        tournament.run(save=path)


def test_the_command_saves_forfeits_too_and_says_how_to_review_them(tmp_path):
    line = "arena easy tests.arena.entrants:Crasher beginner --games 3 --jobs 1 --save"
    run = CliRunner().invoke(app, [*line.split(), str(tmp_path)])
    assert "Saved 3 of 3 games" in run.stderr and "/review" in run.stderr
    [played] = rounds_in((tmp_path / "game-1.json").read_text("utf-8"))
    assert [each.outside for each in played.players] == [False, True, False]
    assert played.moves and 1 not in played.score.winners


def test_a_file_gets_its_tables_own_review_and_leaves_no_trace(server, person):
    order, moves = known_round()
    table, reader = server.deal(order, seats=("Ann", "Bob"), moves=moves), person()
    game = "\ufeff" + reader.http.get(f"/api/tables/{table}/export").text
    of_table = f"/review/{table}"
    assert reader.ask("POST", "/game-file/review", {"game": game}) == reader.ask("GET", of_table)
    analysis = reader.ask("POST", "/game-file/analysis", {"game": game, "seat": 0})
    assert analysis == reader.ask("GET", f"{of_table}/analysis?seat=0")
    decision = analysis["decisions"][0]
    attempt = {"round": 1, "move": decision["move"], "question": decision["question"]}
    graded = reader.ask("POST", "/game-file/attempt", {"game": game, "attempt": attempt})
    assert graded == reader.ask("POST", f"{of_table}/attempt", attempt)
    assert reader.ask("GET", "/tables")["tables"] == reader.ask("GET", "/results")["games"] == []


@pytest.mark.parametrize("seed", range(3))
def test_every_finished_round_is_found_with_the_referees_own_score(seed):
    record, match = random_game(seed, target=0)
    assert [each.score for each in rounds_in(record.model_dump_json())] == [*match.scores]
    cut_short = record.model_copy(update={"steps": record.steps[:-1]})
    assert [each.number for each in rounds_in(cut_short.model_dump_json())] == [1]


def spoiled(spoil):
    game = random_game(0)[0].model_dump()
    spoil(game)
    return json.dumps(game)


@pytest.mark.parametrize(
    ("game", "code", "words_in_it"),
    [
        (lambda: "", "not-a-game", "Invalid JSON"),
        (lambda: "[" * 100_000, "not-a-game", "Invalid JSON"),
        (lambda: '{"format": "tilerummy-profile"}', "not-a-game", "format"),
        (lambda: spoiled(lambda g: g["steps"][0]["rules"].update(wrap=1)), "not-a-game", "wrap"),
        (lambda: spoiled(lambda g: g["steps"][0].update(order="R1 " * 400)), "not-a-game", "long"),
        (lambda: spoiled(lambda g: g["steps"][0].update(seats=10**30)), "bad-step", "step 1 "),
        (lambda: spoiled(lambda g: g["steps"].pop(0)), "bad-step", "not started"),
        (lambda: spoiled(lambda g: g["steps"][1].update(seat=0)), "bad-step", "not your turn"),
        (lambda: spoiled(lambda g: g.update(steps=g["steps"][:5])), "no-round", "no finished"),
        (lambda: " " * 600_000, "too-large", "524288"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(person, game, code, words_in_it):
    refusal = person().http.post("/api/game-file/review", json={"game": game()}).json()
    assert refusal["code"] == code and words_in_it in refusal["error"], refusal


def test_the_work_on_a_file_is_bounded(monkeypatch, person):
    text = random_game(0, target=0)[0].model_dump_json()
    for limit, value, code in (
        ("MAX_MOVES", 10, "long-game"),
        ("MAX_ROUNDS", 1, "long-game"),
        ("JUDGING_SECONDS", -1, "slow-game"),
    ):
        with monkeypatch.context() as patch, pytest.raises(game_files.FileRefusal) as refused:
            patch.setattr(game_files, limit, value)
            rounds_in(text)
        assert refused.value.code == code
    reader = person()
    assert reader.refusal("POST", "/game-file/review", []) == (400, "malformed")
    assert (429, "too-fast") in (reader.refusal("POST", "/game-file/review", {}) for _ in range(99))


def test_a_files_players_are_made_fit_to_show():
    odd = [{"name": "a\nb" * 50, "bot": "constructor"}]
    players = rounds_in(spoiled(lambda game: game.update(players=odd)))[0].players
    assert [(len(p.name), "\n" in p.name, p.bot, p.outside) for p in players] == [
        (60, False, None, True),
        *[(0, False, None, False)] * 2,
    ]
