"""Data put into sentences, in English or Greek. The command and the server both use it."""

from .catalogue import LANGUAGES, Language, Words, words
from .names import tile_name
from .problems import error_message, problem_message

__all__ = [
    "LANGUAGES",
    "Language",
    "Words",
    "error_message",
    "problem_message",
    "tile_name",
    "words",
]
