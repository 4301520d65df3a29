import gc
import os
import sqlite3
import sys
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.databases import empty_database
from tests.support.forked import ForkedServer
from tests.support.people import Person
from tests.support.server import compile_kernels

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


def pytest_collection_finish():
    """All that has been imported stays to the end, so the collector need not look at it again."""
    gc.freeze()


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
        compile_kernels()


@pytest.fixture
def database_kind():
    """Of the `server`. `on_each_database` in tests/support/databases.py overrides it."""
    return "sqlite"


@pytest.fixture
def server_options():
    """For `rummy serve`, as a tuple. A module may override this fixture."""
    return ()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """`shared_server(kind, options)` starts a server only the first time that it is given these."""
    with ExitStack() as stack:

        @cache
        def start(kind, options):
            folder = tmp_path_factory.mktemp(kind)
            address = stack.enter_context(empty_database(kind, folder))
            return stack.enter_context(ForkedServer(folder, address, options))

        yield start


@pytest.fixture
def server(shared_server, database_kind, server_options):
    """Shared with other tests, but as good as new. A test may stop it, or skip its clock.

    The test fails if the server has logged an exception.
    """
    running = shared_server(database_kind, server_options)
    running.reset()
    yield running
    logged = running.take_log()
    assert "Traceback" not in logged, logged


@pytest.fixture
def person(server):
    """`person()` is a new device; `person("Ann")` is the one that `server.deal` seats as Ann."""
    with ExitStack() as stack:
        yield lambda name=None, **headers: stack.enter_context(Person(server, name, **headers))
