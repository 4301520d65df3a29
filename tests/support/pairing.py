"""For tests of quick pairing on a shared server."""

from tilerummy.store.database import connect, writing
from tilerummy.store.schema.pairing import pairing_requests


def empty_queue(server):
    """Or else somebody whom an earlier test left waiting would be paired in this one."""
    engine = connect(server.database)
    with writing(engine) as connection:
        connection.execute(pairing_requests.delete())
    engine.dispose()
