from functools import partial

import pytest

from tests.browser.table import sit as sit_at
from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One server for all these tests, each of which deals its own table."""
    with Server(tmp_path_factory.mktemp("play")) as running:
        yield running


@pytest.fixture
def sit(visit, server):
    return partial(sit_at, visit, server)
