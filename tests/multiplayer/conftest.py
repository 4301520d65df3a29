from random import Random

import pytest

from tests.support.databases import KINDS


@pytest.fixture(params=KINDS)
def database_kind(request):
    return request.param


@pytest.fixture
def rng():
    return Random(0)
