from contextlib import ExitStack
from random import Random

import pytest

from tests.support.databases import KINDS, empty_database
from tests.support.people import Person
from tests.support.server import Server


@pytest.fixture(scope="package", params=KINDS)
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with empty_database(request.param, folder) as address, Server(folder, address) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def person(server):
    """`person()` is a new device; `person("Ann")` is the one that `server.deal` seats as Ann."""
    with ExitStack() as stack:
        yield lambda name=None, **headers: stack.enter_context(Person(server, name, **headers))


@pytest.fixture
def rng():
    return Random(0)
