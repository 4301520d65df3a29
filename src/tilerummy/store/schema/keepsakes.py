"""Keepsakes: the score pads and the named house rules that a player keeps."""

from sqlalchemy import BigInteger, Column, Table, Text

from .base import JSON_TEXT, OWNER, metadata


def _keepsakes(name: str) -> Table:
    """The browser chooses each `id`. A `revision` is 1 at first, and grows with every change."""
    return Table(
        name,
        metadata,
        Column("player", Text, primary_key=True, info=OWNER),
        Column("id", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("content", Text, nullable=False, info=JSON_TEXT),
        Column("updated_ms", BigInteger, nullable=False),
    )


score_pads = _keepsakes("score_pads")
named_rules = _keepsakes("named_rules")
