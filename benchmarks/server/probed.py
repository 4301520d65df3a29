"""A server whose garbage collector can be run and watched from outside."""

import gc
import json
import sys
import threading
import time
from pathlib import Path

from tests.support import serve
from tests.support.server import Server


class ProbedServer(Server):
    command = (sys.executable, "-m", __name__, "serve")

    def start(self):
        """Returns once the bots are loaded, as on a server that has been running."""
        super().start()
        self._tell("wait_for_bots")

    def collect(self):
        """A full collection, exactly as one that falls due by itself."""
        self._tell("collect")

    def thaw(self):
        """So that the next full collection visits every object, even those of the code."""
        self._tell("thaw")

    def unload_idle(self):
        """Have the tables that nobody has open leave memory now, and not after a minute."""
        self._tell("unload_idle")

    def collector(self):
        """Its `pauses` since the last call, and how many `objects` there are, frozen or not.

        Each pause is a generation, its milliseconds, and how many objects it freed.
        """
        path = self.folder / "collector.json"
        self._tell(f"report {path}")
        return json.loads(path.read_text())


_pauses, _began = [], 0.0


def _note(phase, info):
    global _began
    if phase == "stop":
        _pauses.append((info["generation"], 1000 * (time.monotonic() - _began), info["collected"]))
    _began = time.monotonic()


def _report(path):
    objects = len(gc.get_objects()) + gc.get_freeze_count()
    Path(path).write_text(json.dumps({"pauses": _pauses, "objects": objects}))
    _pauses.clear()


def _wait_for_bots():
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join()


def _unload_idle():
    from tilerummy.tables import rooms

    usual, rooms.IDLE_SECONDS = rooms.IDLE_SECONDS, 0
    time.sleep(3)
    rooms.IDLE_SECONDS = usual


if __name__ == "__main__":
    serve.collect, serve.thaw, serve.report = gc.collect, gc.unfreeze, _report
    serve.wait_for_bots, serve.unload_idle = _wait_for_bots, _unload_idle
    gc.callbacks.append(_note)
    serve.main(sys.argv[1:])
