"""The database that `rummy serve` would use, opened so that nothing is made or migrated."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine

from ...admin.restoring import sqlite_file
from ...rules.errors import N_
from ...store.database import reading, revision_of, unmigrated, writing
from ...store.schema import REVISION
from ..saved_games import data_folder, database_address, opening
from ..speech import fail

_NO_GAMES = N_(
    "There are no saved games at {place}. Give the same --data or --database as the server has."
)


class Place:
    def __init__(self, data: Path | None, database: str | None) -> None:
        folder = data_folder(data)
        with opening("--database" if database else folder):
            self.url = database_address(folder, database)
        self.file = sqlite_file(self.url)
        self.folder = self.file.parent if self.file else folder
        """Where files of the command's own may go."""
        self._engine: Engine | None = None

    def __str__(self) -> str:
        """With no password, which may also be among the options."""
        return str(self.file or self.url.set(query={}))

    @contextmanager
    def engine(self, any_release: bool = False) -> Iterator[Engine]:
        """An older database is not migrated, since the older server may still be running on it."""
        with opening(self):
            self._engine = self._engine or self._checked(any_release)  # It reads the whole file.
            try:
                yield self._engine
            finally:
                self._engine.dispose()  # An open connection would pass for a running server.

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine() as engine, reading(engine) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Moves wait for this, so nothing slow, and no question, belongs in it."""
        with self.engine() as engine, writing(engine) as connection:
            yield connection

    def _checked(self, any_release: bool) -> Engine:
        if self.file and not self.file.exists():
            fail(_NO_GAMES, place=self)
        with unmigrated(self.url) as engine, reading(engine) as connection:
            revision = revision_of(connection)
        if revision is None:
            fail(_NO_GAMES, place=self)
        if revision < REVISION and not any_release:
            fail(N_("These games are from an older Tile Rummy. Start the server once."))
        if revision > REVISION and not any_release:
            fail(N_("These games are from a newer Tile Rummy. Upgrade first."))
        return engine
