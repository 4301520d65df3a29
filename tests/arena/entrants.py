"""Bots of the kinds that strangers bring to the arena."""

import ctypes
import faulthandler
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import psutil

from tests.support.games import random_action
from tilerummy.rules import JOKER, Discard, Draw, Lay, Pass


class Careless:
    def __init__(self, seed):
        self.chance = Random(seed)

    def act(self, view):
        return random_action(view, self.chance)


class ByPhase:
    """It lays nothing, and goes by the phase alone, as if a play always came before the draw."""

    def act(self, view):
        if view.phase == "discard":
            return Discard(view.rack[0])
        stacks = [index for index, size in enumerate(view.stack_sizes) if size]
        return Draw(stacks[0]) if stacks else Pass()


class Crasher:
    def act(self, view):
        print("thinking")
        return 1 / 0


class Stillborn:
    def __init__(self):
        raise SystemExit("no weights")

    def act(self, view):
        return Draw(0)


class Cheat:
    def act(self, view):
        return Lay([[JOKER] * 3])


class Hasty:
    def act(self, view):
        return Discard(view.rack[0])


class Silent:
    def act(self, view):
        return None


class Garbled:
    def act(self, view):
        return Lay("R1 R2 R3")


class Fatal:
    def act(self, view):
        os._exit(1)


class FatalAtBirth(Fatal):
    def __init__(self):
        os._exit(0)


def hold_the_gil():
    sum(itertools.repeat(0))


def loop():
    while True:
        pass


def segfault():
    faulthandler.disable()
    ctypes.string_at(0)


class Unlucky(Careless):
    """Under Greek rules, plays well into the round and then, in seat 1, meets its fate."""

    def fate(self):
        raise RuntimeError

    def act(self, view):
        if view.seat == 1 and len(view.discards) > 8:
            self.fate()
        return super().act(view)


class Loops(Unlucky):
    fate = staticmethod(loop)


class Sleeps(Unlucky):
    def fate(self):
        time.sleep(1000)


class HoldsTheGil(Unlucky):
    fate = staticmethod(hold_the_gil)


class Segfaults(Unlucky):
    fate = staticmethod(segfault)


class Exits(Unlucky):
    def fate(self):
        os._exit(0)


class RaisesSometimes(Unlucky):
    def act(self, view):
        return super().act(view) if self.chance.random() < 0.01 else Careless.act(self, view)


class ExitsSometimes(RaisesSometimes, Exits):
    pass


class Unborn(Fatal):
    def __init__(self):
        time.sleep(1000)


class Unhurried(Careless):
    """Takes over a second for a game, in short pauses."""

    def act(self, view):
        if len(view.discards) < 12:
            time.sleep(0.1)
        return super().act(view)


class Stuck:
    """Starts a process of its own, says so, and hangs."""

    def act(self, view):
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
        print("stuck")
        hold_the_gil()


class DiesOnce(Careless):
    """Kills the first worker that plays it well into a round, if that has a DEATH_NOTE to leave."""

    def act(self, view):
        if (note := os.getenv("DEATH_NOTE")) and len(view.discards) == 20:
            try:
                Path(note).touch(exist_ok=False)
            except FileExistsError:
                pass
            else:
                psutil.Process().parent().kill()
        return super().act(view)
