"""`rummy`, under a test's control. Each line of input is `reset`, or seconds to skip."""

import os
import sys
import threading
import time

from tilerummy.cli.main import app


def obey():
    real, skipped = time.time_ns, 0
    while line := os.read(0, 64):
        if line == b"reset\n":
            skipped = 0
            refill_rate_limits()
        else:
            skipped += int(line) * 10**9
        time.time_ns = lambda skipped=skipped: real() + skipped
        os.write(1, b"done\n")


def refill_rate_limits():
    from tilerummy.web.guard.limits import Rate

    modules = [module for name, module in sys.modules.copy().items() if "tilerummy.web" in name]
    for module in modules:
        for value in vars(module).values():
            if isinstance(value, Rate):
                value._full_at = {}


if __name__ == "__main__":
    threading.Thread(target=obey, daemon=True).start()
    app()
