"""Keeping the garbage collector's pauses short. Every table waits while it runs.

A full collection visits each object that is not *frozen*, at about half a microsecond each. A
frozen object is still freed once nothing refers to it, as sockets and tables are when they go.
Only one in a cycle, such as a request that was under way, stays until everything is thawed.
"""

import gc
import time

# The survivors of a full collection that took longer than this are frozen.
LONG_SECONDS = 0.06
# After so many such freezes everything is thawed, so the next full collection visits it all.
FREEZES_TO_A_THAW = 100
# Young collections are frequent, and so take a few milliseconds. A full one is due after about
# a quarter of a million new objects.
_THRESHOLDS = 3000, 1, 27
_FULL = 2


class Freezer:
    """A callback for the collector. On a server with under some 2,000 sockets it does nothing."""

    def __init__(self) -> None:
        self._began, self._freezes = 0.0, 0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] != _FULL:
            return
        if phase == "start":
            self._began = time.thread_time()
        elif time.thread_time() - self._began > LONG_SECONDS:
            self._freezes += 1
            if self._freezes % FREEZES_TO_A_THAW:
                gc.freeze()
            else:
                gc.unfreeze()


def calm_collector() -> None:
    """Call this once the code is loaded, which is frozen."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(Freezer())


def freeze_loaded_code() -> None:
    """Call this once more of it has been loaded."""
    gc.collect()
    gc.freeze()
