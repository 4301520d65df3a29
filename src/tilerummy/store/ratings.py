"""A rated match while it waits to be counted, and what a merge does to two profiles' ratings."""

from sqlalchemy import Connection, select

from .changes import Saved
from .schema.ratings import rating_changes, ratings, uncounted_matches


class RatedSeat(Saved):
    player: str | None
    level: str | None
    inherited: bool
    """As `Seat.inherited`."""


class RatedMatch(Saved):
    table_id: str
    finished_ms: int
    preset: str
    rounds: int
    seats: list[RatedSeat]
    winners: list[int]

    def save(self, connection: Connection) -> None:
        """It touches no rating, so the commit that ends a match waits for no other match's."""
        row = {"table_id": self.table_id, "finished_ms": self.finished_ms}
        connection.execute(uncounted_matches.insert(), row | {"body": self.model_dump_json()})


def drop_lesser(connection: Connection, player: str, heir: str) -> None:
    """Before a merge: under each preset, keep the rating with more games. The heir's wins a tie."""
    both = select(ratings).where(ratings.c.player.in_([player, heir]))
    kept: set[str] = set()
    best_first = both.order_by(ratings.c.games.desc(), ratings.c.player != heir)
    for row in connection.execute(best_first).all():
        if row.preset in kept:
            lesser = {"player": row.player, "preset": row.preset}
            connection.execute(ratings.delete().filter_by(**lesser))
            connection.execute(rating_changes.update().filter_by(**lesser).values(number=None))
        kept.add(row.preset)
