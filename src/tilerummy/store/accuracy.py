"""The note, saved with the move that ends a round, that its people's accuracy is to be judged."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from .database import insert
from .results import heirs_of
from .schema.accuracy import accuracies


class RoundToJudge(NamedTuple):
    table_id: str
    number: int
    preset: str
    finished_ms: int
    players: Mapping[int, str]
    """By seat."""

    def save(self, connection: Connection) -> None:
        heirs = heirs_of(connection, self.players.values())
        shared = {"table_id": self.table_id, "round": self.number, "preset": self.preset}
        shared |= {"finished_ms": self.finished_ms, "due_ms": 0}
        rows = [
            shared | {"seat": seat, "player": heir}
            for seat, player in self.players.items()
            if (heir := heirs.get(player, player))
        ]
        if rows:
            connection.execute(insert(connection, accuracies).on_conflict_do_nothing(), rows)
