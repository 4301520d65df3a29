"""Bots of the kinds that strangers bring to the arena."""

import os
from pathlib import Path
from random import Random

from tests.support.games import random_action
from tilerummy.rules import JOKER, Discard, Draw, Lay


class Careless:
    def __init__(self, seed):
        self.chance = Random(seed)

    def act(self, view):
        return random_action(view, self.chance)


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


class DiesOnce(Careless):
    """Ends the first worker that plays it well into a round, if that has a DEATH_NOTE to leave."""

    def act(self, view):
        if (note := os.getenv("DEATH_NOTE")) and len(view.discards) == 20:
            try:
                Path(note).touch(exist_ok=False)
            except FileExistsError:
                pass
            else:
                os._exit(1)
        return super().act(view)
