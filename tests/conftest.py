import os
import sqlite3
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tilerummy import bots

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# Other workers get on with these folders while one compiles.
NEED_NO_KERNELS = {"client", "rules", "web"}


def pytest_xdist_auto_num_workers():
    """One more than the cores, which would otherwise idle while a test waits for a timer."""
    if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ:
        return None
    return 1 + (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count())


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    is_worker = hasattr(item.config, "workerinput")
    if is_worker and item.path.parent.name not in NEED_NO_KERNELS:
        compile_in_turn(Path(item.config.option.basetemp).with_name("compiling"))


@cache
def compile_in_turn(lock_file):
    """The first worker to come compiles the Numba kernels. The others wait, and then load them."""
    # SQLite's is the one file lock that Python offers on every system.
    with closing(sqlite3.connect(lock_file, timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        bots.warm_up()
