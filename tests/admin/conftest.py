import pytest

from .support import Admin


@pytest.fixture
def admin(server):
    """`rummy admin`, on the database of a running server."""
    server.follow_admin_quickly()
    return Admin(server.database)
