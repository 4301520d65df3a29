"""Bots for `rummy connect` to load."""

import os
import time
from pathlib import Path

from tilerummy.rules import Discard, Draw, Lay, Pass

if marker := os.environ.get("IMPORT_MARKER"):
    Path(marker).touch()


class Plain:
    def act(self, view):
        if view.discardable:
            return Discard(view.discardable[0])
        stacks = [stack for stack, size in enumerate(view.stack_sizes) if size]
        return Draw(stacks[0]) if view.can_draw else Pass()


class Counting(Plain):
    """It says when it is asked."""

    def __init__(self):
        self.asked = 0

    def act(self, view):
        self.asked += 1
        print("asked", self.asked)
        return super().act(view)


class Unruly(Plain):
    """The joker penalty says what it does wrong."""

    def act(self, view):
        match view.rules.joker_penalty:
            case 1:
                raise KeyError("oops\x1b[2J")
            case 2:
                return Lay([view.rack[:1]])
            case 3:
                return "draw"
            case 4:
                return Draw(-1)
            case 5:
                os._exit(7)
            case 6:
                Path(os.environ["HANG_MARKER"]).touch()
                time.sleep(600)
        return super().act(view)
