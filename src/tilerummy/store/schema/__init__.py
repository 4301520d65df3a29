"""The database's tables as they are today. A change needs a file in migrations/versions."""

from . import accuracy, chat, games, keepsakes, notifications, profiles, results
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
    "results",
    "tables",
    "version",
]

REVISION = "0008"
"""The latest migration."""
