import pytest

from tests.support.people import Person


@pytest.fixture(scope="package")
def server(shared_server):
    """Reset once only, so that a module can deal a game for all its tests."""
    running = shared_server("sqlite", ())
    running.reset()
    return running


@pytest.fixture
def asker(server):
    with Person(server) as person:
        yield person
