"""The language in which the command speaks."""

import os

from ..words import Words, words


def catalogue(language: str | None = None) -> Words:
    """Of the language asked for, or else of the locale."""
    locale = next(filter(None, map(os.getenv, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return words(language or ("el" if locale.startswith("el") else "en"))
