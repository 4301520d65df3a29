import gc
import weakref

from tilerummy.web.host import collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_cycle_that_was_frozen_is_freed_after_the_next_thaw(monkeypatch):
    monkeypatch.setattr(collector, "FREEZES_TO_A_THAW", 3)
    freezer, cycle = collector.Freezer(), Cycle()
    watched = weakref.ref(cycle)

    def collect(long_seconds):
        monkeypatch.setattr(collector, "LONG_SECONDS", long_seconds)
        freezer("start", {"generation": 2})
        gc.collect()
        freezer("stop", {"generation": 2})

    try:
        collect(-1)
        del cycle
        for long_seconds in (1000, 1000, -1, -1):  # A quick one does not count.
            collect(long_seconds)
            assert watched()
        gc.collect()
        assert not watched()
    finally:
        gc.unfreeze()
