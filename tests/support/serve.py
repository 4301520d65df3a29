"""`rummy`, under a test's control. Each line of input names a function below, and its arguments."""

import os
import sys
import threading
import time

from tilerummy import rules
from tilerummy.cli.main import app

REAL_CLOCK = time.time_ns


def skip(seconds):
    clock = time.time_ns
    time.time_ns = lambda: clock() + int(seconds) * 10**9


def stack(*faces):
    from tilerummy.tables import seating

    seating.shuffled = lambda _: rules.parse_tiles(" ".join(faces))


def reset():
    from tilerummy.tables import seating
    from tilerummy.web.guard.limits import Rate

    time.time_ns, seating.shuffled = REAL_CLOCK, rules.shuffled
    modules = [module for name, module in sys.modules.copy().items() if "tilerummy.web" in name]
    for module in modules:
        for value in vars(module).values():
            if isinstance(value, Rate):
                value._full_at = {}


def obey():
    while line := os.read(0, 4096):
        name, *arguments = line.decode().split()
        globals()[name](*arguments)
        os.write(1, b"done\n")


if __name__ == "__main__":
    threading.Thread(target=obey, daemon=True).start()
    app()
