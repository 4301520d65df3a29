"""The database's tables as they are today. A change needs a file in migrations/versions."""

from . import accuracy, chat, games, keepsakes, notifications, profiles, puzzles, results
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
]

REVISION = "0009"
"""The latest migration."""
