"""Reading and saving keepsakes: small JSON documents, each of which belongs to one player."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from .database import insert


class Keepsake(NamedTuple):
    id: str
    revision: int
    content: str
    updated_ms: int


@dataclass(frozen=True)
class Keepsakes:
    """One player's rows in a table of `schema.keepsakes`."""

    table: Table
    player: str

    def latest_first(self, connection: Connection) -> list[Keepsake]:
        return self._found(connection, self._mine())

    def get(self, connection: Connection, id: str) -> Keepsake | None:
        return next(iter(self._found(connection, self._one(id))), None)

    def count(self, connection: Connection) -> int:
        return connection.execute(select(func.count()).where(self._mine())).scalar_one()

    def save(self, connection: Connection, keepsake: Keepsake) -> bool:
        """Save it only if it follows the revision that is there, and say whether it did."""
        if keepsake.revision == 1:
            row = insert(connection, self.table).values(player=self.player, **keepsake._asdict())
            saved = connection.execute(row.on_conflict_do_nothing().returning(self.table.c.id))
            return saved.first() is not None
        follows = self.table.c.revision == keepsake.revision - 1
        update = self.table.update().where(self._one(keepsake.id), follows)
        return connection.execute(update.values(keepsake._asdict())).rowcount == 1

    def delete(self, connection: Connection, id: str) -> None:
        connection.execute(self.table.delete().where(self._one(id)))

    def _found(self, connection: Connection, which: ColumnElement[bool]) -> list[Keepsake]:
        columns = self.table.c
        query = select(*(columns[name] for name in Keepsake._fields)).where(which)
        rows = connection.execute(query.order_by(columns.updated_ms.desc(), columns.id))
        return [Keepsake(*row) for row in rows]

    def _mine(self) -> ColumnElement[bool]:
        return self.table.c.player == self.player

    def _one(self, id: str) -> ColumnElement[bool]:
        return self._mine() & (self.table.c.id == id)
