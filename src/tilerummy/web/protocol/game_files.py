"""The review of an exported game. Each request brings the whole file, and nothing is saved.

POST   /api/game-file/review     FileQuery -> Review
POST   /api/game-file/analysis   FileQuery -> Analysis
POST   /api/game-file/attempt    FileAttempt -> Decision
"""

from ...tables.commands import Counter, Input, SeatNumber
from .analysis import Attempt


class GameFile(Input):
    game: str
    """The file's text."""


class FileQuery(GameFile):
    round: Counter | None = None
    """From 1. Null is the latest finished one."""
    seat: SeatNumber = 0
    """Whose play to analyse."""


class FileAttempt(GameFile):
    attempt: Attempt
