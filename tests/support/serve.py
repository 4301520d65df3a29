"""`rummy`, with a clock that a test can move on: each line of input is seconds to skip."""

import os
import threading
import time

from tilerummy.cli.main import app


def skip_time():
    real, skipped = time.time_ns, 0
    while line := os.read(0, 64):
        skipped += int(line) * 10**9
        time.time_ns = lambda skipped=skipped: real() + skipped
        os.write(1, b"skipped\n")


if __name__ == "__main__":
    threading.Thread(target=skip_time, daemon=True).start()
    app()
