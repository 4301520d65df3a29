"""For tests of quick pairing on a shared server."""

from tilerummy.store.schema.pairing import pairing_requests

from .club import database_of


def empty_queue(server):
    """Or else somebody whom an earlier test left waiting would be paired in this one."""
    with database_of(server) as connection:
        connection.execute(pairing_requests.delete())


def table_of(*people, request="a"):
    """Each has this request. They all keep asking, as a slow machine may let one fall silent."""
    for _ in range(10):
        found = {person.ask("POST", f"/pairing/{request}/wait")["table_id"] for person in people}
        if None not in found:
            [table] = found
            return table
    raise AssertionError("They were not paired.")
