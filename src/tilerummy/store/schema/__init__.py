"""The database's tables as they are today. A change needs a file in migrations/versions."""

from . import chat, games, keepsakes, notifications, profiles, results
from .base import metadata, version
from .games import entries, members, tables

__all__ = [
    "REVISION",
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

REVISION = "0007"
"""The latest migration."""
