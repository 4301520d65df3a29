"""Bots that print, hang or end their process, and tournaments that are stopped."""

import json
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests.support.people import PATIENCE
from tilerummy.arena import ArenaError, Tournament, stalls, tournament
from tilerummy.arena.games import GameOutcome
from tilerummy.arena.schedule import Schedule
from tilerummy.arena.stalls import Stall, with_disqualifications
from tilerummy.arena.workers import local_cores
from tilerummy.rules import GREEK

OWN = "tests.arena.entrants:"
ROOT = Path(__file__).parents[2]
ARENA = [Path(sysconfig.get_path("scripts"), "rummy"), "arena"]
DRAWER = """
from tilerummy.bots import make_bot
class Bot:
    def act(self, view):
        return make_bot("easy").act(view)
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Saves a module whose `Bot` plays properly, after this code has run at its import."""
    monkeypatch.syspath_prepend(tmp_path)

    def save(name, code):
        (tmp_path / f"{name}.py").write_text(f"import os, sys, time\n{code}\n{DRAWER}")
        return f"{name}:Bot"

    return save


@pytest.mark.parametrize(
    ("first", "second", "reasons"),
    [
        ("Loops", "Segfaults", ["ran out of time (1 s)", "ended its process ("]),
        ("Exits", "Sleeps", ["ended its process (exit status 0)", "ran out of time (1 s)"]),
        ("HoldsTheGil", "Unlucky", ["ran out of time (1 s)", "crashed: RuntimeError"]),
    ],
)
def test_a_stall_is_scored_as_an_exception_at_that_moment_would_be(first, second, reasons):
    results = Tournament((OWN + first, OWN + second), games=2, time_limit=1).run()
    raising = Tournament((OWN + "Unlucky",) * 2, games=2, time_limit=None).run()
    assert [replace(each, bot="") for each in results.players] == [
        replace(each, bot="") for each in raising.players
    ]
    assert [(each.player, each.seat) for each in results.forfeits] == [(1, 1), (0, 1)]
    assert all(reasons[each.player] in each.reason for each in results.forfeits)


def test_the_games_around_a_stall_are_kept(monkeypatch):
    monkeypatch.setattr(tournament, "BATCH_DEALS", 2)
    stalled = Tournament((OWN + "ExitsSometimes", "easy"), games=16).run()
    raised = Tournament((OWN + "RaisesSometimes", "easy"), games=16, time_limit=None).run()
    assert stalled.players[1] == raised.players[1]
    assert 0 < len(raised.forfeits) < 8
    assert [each.deal for each in stalled.forfeits] == [each.deal for each in raised.forfeits]


def test_the_limit_is_for_one_action_and_a_constructor_has_it_too():
    assert not Tournament((OWN + "Unhurried", "easy"), games=2, time_limit=1).run().forfeits
    results = Tournament(("easy", OWN + "Unborn"), games=2, time_limit=0.5).run()
    assert [record.forfeits for record in results.players] == [0, 2]


def test_a_slow_compile_counts_against_nobody(module):
    # Every Python process runs `sitecustomize`. Here it makes Numba's first use slow.
    slow = """
from numba.core import caching
load = caching.Cache.load_overload
def slowly(*arguments, seen=set()):
    if not seen:
        seen.add(time.sleep(1.5))
    return load(*arguments)
caching.Cache.load_overload = slowly
"""
    module("sitecustomize", slow)
    mine = module(
        "mine", "from tilerummy.bots import make_bot\nclass Own:\n act = make_bot('expert').act"
    )
    bots = (mine.replace("Bot", "Own"), "expert")
    assert not Tournament(bots, games=2, time_limit=1).run().forfeits


def test_a_bot_that_always_stalls_is_disqualified_at_the_same_game_on_any_cores(monkeypatch):
    monkeypatch.setattr(tournament, "BATCH_DEALS", 1)
    monkeypatch.setattr(stalls, "MOST_IN_A_ROW", 3)
    counted = []
    with local_cores(2) as pool:
        results = Tournament(("easy", OWN + "FatalAtBirth"), games=200).run(pool, counted.append)
    assert [record.forfeits for record in results.players] == [0, 200] and sum(counted) == 200
    assert ["disqualified" in each.reason for each in results.forfeits] == [False] * 3 + [
        True
    ] * 197
    assert not [each for each in psutil.Process().children() if "isolation" in str(each.cmdline())]


@pytest.mark.parametrize(
    ("games", "later"),
    [
        ("aaaa.aaaa.", "...."),
        ("aaaaa", "aaaa"),
        ("axaxaxaxa", "aaaa"),
        ("abbbb", "...."),
        ("abbbbb", "bbbb"),
        ("ababababa", "aaaa"),
    ],
)
def test_only_an_unbroken_streak_of_its_own_disqualifies_a_bot(games, later):
    """A letter is that player's stall, x an ordinary forfeit, and a dot a finished game."""
    schedule = Schedule(("a", "b"), GREEK, 0)

    def outcome(game, kind):
        if kind in "ab":
            return Stall(None, (schedule.players(game).index("ab".index(kind)), ""))
        return GameOutcome(None, (0, "") if kind == "x" else None)

    played = (outcome(game, kind) for game, kind in enumerate(games + "...."))
    outcomes = list(with_disqualifications(schedule, range(len(games) + 4), played))
    losers = [
        "ab"[schedule.players(game)[each.forfeit[0]]] if each.forfeit else "."
        for game, each in enumerate(outcomes)
    ]
    assert "".join(losers[-4:]) == later


def test_bots_that_stall_at_import_forfeit_every_game(module):
    bots = (module("hangs", "time.sleep(1000)"), module("ends", "os._exit(0)"), "easy")
    results = Tournament(bots, games=300, time_limit=0.3).run()
    assert len(results.forfeits) == 300
    assert {(each.bot, each.reason) for each in results.forfeits} == {
        ("hangs:Bot", "ran out of time (0.9 s) while it was imported"),
        ("ends:Bot", "ended its process (exit status 0) while it was imported"),
    }


def test_a_module_that_exits_at_import_is_refused_by_name(module):
    with pytest.raises(ArenaError, match=r"“quits:Bot”: its module calls sys\.exit"):
        Tournament((module("quits", "sys.exit()"), "easy")).run()


def test_nothing_that_a_bot_prints_reaches_the_json(module, tmp_path):
    noise = "print('a'); os.write(1, b'b'); sys.__stdout__.write('c'); os.system('echo d')"
    loud = f"{noise}; sys.stdin.read()\nclass Loud:\n def act(self, view): {noise}"
    bots = [module("loud", loud).replace("Bot", "Loud"), "easy"]
    run = subprocess.run([*ARENA, *bots, "--games=2", "--json"], cwd=tmp_path, capture_output=True)
    assert json.loads(run.stdout)["games"] == 2
    assert b"".join(run.stderr.split()).count(b"abcd") == 3


def test_a_bot_in_a_script_with_no_main_guard_is_played_and_timed(tmp_path):
    script = f"""{DRAWER}
import time
from tilerummy.arena import Tournament
class Late(Bot):
    def act(self, view):
        time.sleep(1000 * view.seat)
        return super().act(view)
results = Tournament(("__main__:Late", "easy"), games=2, time_limit=1).run()
print([(each.player, each.seat) for each in results.forfeits])
"""
    (tmp_path / "script.py").write_text(script)
    run = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert run.stdout.strip() == b"[(0, 1)]", run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="These signals are POSIX's")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_a_stopped_tournament(name):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    with subprocess.Popen(
        [*ARENA, OWN + "Stuck", "easy", "--jobs=1", "--time-limit=100"],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        # A shell's background job ignores SIGINT, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as arena:
        assert b"stuck\n" in arena.stderr
        family = psutil.Process(arena.pid).children(recursive=True)
        try:
            arena.send_signal(getattr(signal, name))
            assert arena.wait(PATIENCE) != 0 and len(family) == 3
            deadline = time.monotonic() + PATIENCE
            while any(map(alive, family)):
                assert time.monotonic() < deadline
                time.sleep(0.02)
        finally:
            for process in filter(alive, family):
                process.kill()
        assert arena.stderr.read().strip() == b""
