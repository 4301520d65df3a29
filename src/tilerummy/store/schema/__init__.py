"""The database's tables as they are today. A change needs a file in migrations/versions."""

from . import accuracy, chat, games, keepsakes, notifications, profiles, puzzles, results, open_tables, pairing, ratings, outside_bots, admin
from .base import metadata, version
from .games import entries, members, tables

__all__ = [
    "REVISION",
    "accuracy",
    "chat",
    "entries",
    "games",
    "keepsakes",
    "members",
    "metadata",
    "notifications",
    "profiles",
    "puzzles",
    "results",
    "tables",
    "version",
    "open_tables",
    "pairing",
    "ratings",
    "outside_bots",
    "admin",
]

REVISION = "0014"
"""The latest migration."""
