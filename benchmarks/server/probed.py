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
        """Returns once the bots are loaded, so that no socket or table is frozen with them."""
        super().start()
        self._tell("wait_for_bots")

    def collect(self):
        """A full collection, exactly as one that falls due by itself."""
        self._tell("collect")

    def unload_at_once(self):
        """From now on, a table leaves memory within a second of its last socket."""
        self._tell("unload_at_once")

    def collector(self):
        """Its `pauses` since the last call, and how many objects are `tracked` and `frozen`.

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
    counts = {"tracked": len(gc.get_objects()), "frozen": gc.get_freeze_count()}
    Path(path).write_text(json.dumps({"pauses": _pauses, **counts}))
    _pauses.clear()


def _wait_for_bots():
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.join()


def _unload_at_once():
    from tilerummy.tables import rooms

    rooms.IDLE_SECONDS = 0


if __name__ == "__main__":
    serve.collect, serve.report, serve.unload_at_once = gc.collect, _report, _unload_at_once
    serve.wait_for_bots = _wait_for_bots
    gc.callbacks.append(_note)
    serve.main(sys.argv[1:])
