"""`rummy solve` and `rummy check`."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.support.cases import CASES, cases
from tilerummy.cli.main import app

CUT = ["--table", "K2 K3 K4 K5", "--rack", "K6 Y2 B2"]
LINE = b'{"table": "R1 R2 R3", "rack": "R4"}'
ANSWER = {"tiles": 1, "points": 4, "table": "R1 R2 R3 R4"}


def rummy(*arguments, env=None, **options):
    plain = {"LANGUAGE": "en", "NO_COLOR": None}
    return CliRunner().invoke(app, list(map(str, arguments)), env=plain | (env or {}), **options)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_solve_prints_the_tiles_the_steps_and_the_table():
    assert rummy("solve", *CUT).stdout.splitlines() == [
        "Lay 3 tiles (10 points): Y2 K6 B2",
        "",
        "1. Add black 6 to black 2-3-4-5.",
        "2. Take black 2 from black 2-3-4-5-6.",
        "3. Lay it with yellow 2 and blue 2 from your rack.",
        "",
        "The table afterwards:",
        "  K3 K4 K5 K6",
        "  Y2 K2 B2",
    ]


def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in rummy("solve", *CUT, color=True).stdout
    assert "\x1b[" not in rummy("solve", *CUT, color=True, env={"NO_COLOR": "1"}).stdout


def test_it_speaks_greek_when_asked_or_by_locale():
    assert rummy("solve", *CUT, "--lang", "el").stdout.startswith("Κατέβασε 3 πλακίδια")
    assert "τίποτα" in rummy("solve", "--rack", "R1", env={"LANGUAGE": "el_GR"}).stdout


@pytest.mark.parametrize(
    ("arguments", "tiles"),
    [
        ([], 4),
        (["--keep-jokers"], 3),
        (["--unopened"], 0),
        (["--unopened", "--option", "opening_minimum=10"], 4),
        (["--unopened", "--rules", "classic", "--option", "opening-minimum=11"], 0),
    ],
)
def test_options_reach_the_solver(arguments, tiles):
    (answer,) = answers(rummy("solve", "--rack", "R1-3 J K9", "--json", *arguments))
    assert answer["tiles"] == tiles


@pytest.mark.parametrize("objective", ["tiles", "points"])
def test_a_batch_gets_one_line_for_each(objective):
    result = rummy("solve", "--batch", CASES / "solve.jsonl", "--objective", objective)
    assert result.exit_code == 0
    assert [a[objective] for a in answers(result)] == [c[objective] for c in cases("solve")]


def test_no_play_gives_zeros_and_the_same_table():
    result = rummy("solve", "--table", "K5 B5 J", "--rack", "R1", "--json")
    assert answers(result) == [{"tiles": 0, "points": 0, "table": "K5 B5 J"}]


def test_a_batch_may_come_from_windows():
    result = rummy("solve", "--batch", "-", input=b"\xef\xbb\xbf" + LINE + b"\r\n \r\n" + LINE)
    assert (result.exit_code, answers(result)) == (0, [ANSWER, ANSWER])


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (b"R1 R2 R3", "R1 R2 R3"),
        (b"[" * 5000, "JSON object"),
        (b" " * 40_000 + b"{}", "32768"),
        (b'{"table": "R1 R2 R3"}', "rack"),
        (b'{"rack": "R14"}', "R14"),
        (b'{"rack": "\\ud800"}', "not a tile"),
        (b'{"rack": [1]}', "a list of tiles"),
        (b'{"rack": "R1", "opened": "no"}', "true or false"),
        (b'{"rack": "R1", "rules": "french"}', "french"),
        (b'{"rack": "R1", "options": {"tiles": 7}}', "tiles"),
        (b'{"rack": "R1", "options": 3}', "JSON object"),
        (b'{"rack": "R1", "objective": "luck"}', "luck"),
        ('{"rack": "5 κόκκινο"}'.encode("cp1253"), "UTF-8"),
    ],
    ids=range(13),
)
def test_a_bad_line_gives_an_error_in_its_place(line, named):
    result = rummy("solve", "--batch", "-", input=b"\n".join([LINE, line, LINE]))
    first, bad, last = answers(result)
    assert (result.exit_code, first, bad["line"], last) == (2, ANSWER, 2, ANSWER)
    assert named in bad["error"]


def test_a_line_overrides_the_commands_options():
    lines = b'{"rack": "R1 R1 R1"}\n{"rack": "R1 R1 R1", "options": {"tiles": 106}}'
    first, second = answers(rummy("solve", "--batch", "-", "--option", "tiles=160", input=lines))
    assert first["tiles"] == 0
    assert "3 times" in second["error"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["solve"], "--rack"),
        (["solve", "--rack", "R1", "--batch", "-"], "not both"),
        (["solve", "--rack", "R1", "--option", "tiles"], "NAME=VALUE"),
        (["solve", "--rack", "R1", "--table", "R6 R7"], "R6 R7: too short"),
        (["check", *CUT], "--after"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    result = rummy(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


def test_check_gives_the_verdict_and_the_reason():
    legal = rummy("check", *CUT, "--after", "K3-6 | K2 Y2 B2")
    assert (legal.exit_code, legal.stdout) == (0, "This play is legal.\n")
    illegal = rummy("check", "--table", "K2-4", "--rack", "K5 Y2 B2", "--after", "K3-5 | K2 Y2 B2")
    assert illegal.exit_code == 1
    assert "Only 3 and 4 remain" in illegal.stdout


def test_check_in_a_batch_gives_codes():
    result = rummy("check", "--batch", CASES / "rules.jsonl")
    assert result.exit_code == 0
    for case, answer in zip(cases("rules"), answers(result), strict=True):
        assert answer["legal"] == case["legal"]
        assert "code" not in case or case["code"] in [p["code"] for p in answer["problems"]]


def test_an_opening_is_given_its_worth_and_not_its_cost_on_the_rack():
    opening = ["solve", "--rack", "K10 B10 J", "--unopened"]
    assert rummy(*opening).stdout.startswith("Lay 3 tiles (the opening is worth 30 points):")
    (answer,) = answers(rummy(*opening, "--json"))
    assert (answer["points"], answer["opening_value"]) == (45, 30)


QUERY = json.loads(LINE)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([QUERY, QUERY]),
        json.dumps([QUERY, QUERY], indent=4),
        "\ufeff\r\n" + json.dumps([QUERY, QUERY], indent=1).replace("\n", "\r\n"),
        json.dumps(QUERY, indent=2) + "\n" + json.dumps(QUERY, indent=2),
        f"{json.dumps(QUERY, separators=(',' + chr(10), ':'))}\n{LINE.decode()}",
        f"{LINE.decode()}\r{LINE.decode()}\r",
        f"{LINE.decode()},\n{LINE.decode()},\n",
        f"{LINE.decode()}\n{LINE.decode()},\n",
    ],
    ids=range(8),
)
def test_a_batch_may_be_an_array_or_objects_over_several_lines(text):
    result = rummy("solve", "--batch", "-", input=text.encode())
    assert (result.exit_code, answers(result)) == (0, [ANSWER, ANSWER])


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (b'[\n%s,\n{"rack":\n"R14"},\n7,\n%s]' % (LINE, LINE), [None, 3, 5, None]),
        (b'[\n%s,\n{"rack":\nR1},\n%s]' % (LINE, LINE), [None, 4]),
        (b"[\n%s" % LINE, [None, 2]),
        (b'{"rack": "R1",\n%s\n%s' % (LINE, LINE), [1, None, None]),
        (b"[]", []),
    ],
    ids=range(5),
)
def test_a_mistake_in_such_a_batch_is_given_its_line(data, lines):
    result = rummy("solve", "--batch", "-", input=data)
    assert [answer.get("line") for answer in answers(result)] == lines


@pytest.mark.parametrize("encoding", ["cp1252", "cp1253", "ascii"])
def test_no_code_page_is_too_small_for_the_command(encoding):
    code = """if True:
        from tilerummy.cli.main import app
        for line in ("check --rack R1 --after R1 --lang el", "check --rack 🟢5 --after R1"):
            app(line.split(), standalone_mode=False)
        app(["--help"], prog_name="ρ🃏")"""
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert encoding != "cp1253" or "δεν επιτρέπεται" in done.stdout.decode(encoding)
