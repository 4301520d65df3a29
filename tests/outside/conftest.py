from functools import partial

import pytest

from .support import make_bot


@pytest.fixture
def bot(person):
    """`bot()` is a new outside bot of a new owner's; `bot(owner)` is that person's."""
    return partial(make_bot, person)
