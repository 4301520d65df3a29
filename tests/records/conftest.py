"""The application in this process, on each kind of database. Every test has people of its own."""

import pytest

from tests.support.databases import KINDS, empty_database

from .site import Site


@pytest.fixture(scope="package", params=KINDS)
def running_site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    with empty_database(request.param, folder) as address, Site(address) as site:
        yield site


@pytest.fixture
def site(running_site):
    running_site.reset()
    return running_site
