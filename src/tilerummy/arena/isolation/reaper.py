"""A script that kills the process named by its argument once its standard input has a byte or ends.

That input ends however the supervisor dies. A thread in the game process could not do this job,
because a bot may be stuck in C code that never releases the GIL.
"""

import os
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.read(0, 1)
    with suppress(OSError):  # It has already ended.
        if sys.platform == "win32":
            os.kill(int(sys.argv[1]), signal.SIGTERM)
        else:  # The group includes whatever a bot has started.
            os.killpg(int(sys.argv[1]), signal.SIGKILL)
