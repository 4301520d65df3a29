import pytest
from fastapi.testclient import TestClient

from tilerummy.store.database import connect
from tilerummy.store.store import Store
from tilerummy.web.app import create_app
from tilerummy.web.host.network import Network


@pytest.fixture
def client(tmp_path):
    """For the whole application, in this process."""
    store = Store(connect(f"sqlite:///{tmp_path / 'games.sqlite'}"))
    app = create_app(store, Network("127.0.0.1", 80, "https://rummy.test"))
    with TestClient(app, "http://localhost", client=(tmp_path.name, 1)) as client:
        yield client
