import pytest

from tests.support.people import Person
from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("coach")) as running:
        yield running


@pytest.fixture
def asker(server):
    with Person(server) as person:
        yield person
