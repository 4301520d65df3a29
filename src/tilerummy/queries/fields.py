"""A query's values as tiles, rules and flags."""

import json
from collections.abc import Mapping
from typing import TypeVar

from ..rules import GREEK, Position, Rules, Tiles, house_rules, parse_rows
from ..rules.errors import N_
from ..rules.notation import require_short_text, require_within_limit, write_rows
from .errors import QueryError, wrong_kind

T = TypeVar("T")


def read_position(query: Mapping[str, object]) -> tuple[Position, Rules]:
    rules = read_rules(query)
    table, rack = notation(query, "table", "", rules), notation(query, "rack", rules=rules)
    return Position.parse(table, rack, field(query, "opened", bool, True), rules), rules


def read_rules(query: Mapping[str, object]) -> Rules:
    return house_rules(field(query, "rules", str, "greek"), field(query, "options", dict, {}))


def field(query: Mapping[str, object], key: str, kind: type[T], default: T | None = None) -> T:
    """The value under a key, which is required unless it has a default."""
    value = query.get(key)
    if value is None:
        value = default
    if value is None:
        raise QueryError(N_("“{key}” is missing."), key=key)
    if not isinstance(value, kind):
        raise wrong_kind(key, kind, value)
    return value


def notation(
    query: Mapping[str, object], key: str, default: str | None = None, rules: Rules = GREEK
) -> str:
    """Tiles as text, whether they came as text, as a flat list or as a list of rows."""
    value = query.get(key)
    if isinstance(value, str | None):
        return field(query, key, str, default)
    if not isinstance(value, list) or not all(isinstance(v, str | list | dict) for v in value):
        raise wrong_kind(key, list, value)
    require_within_limit(len(value))
    texts = list(map(_text, value))
    require_short_text(sum(map(len, texts)))
    rows: list[Tiles] = []
    for text in texts:
        rows += parse_rows(text, rules)
        require_within_limit(sum(map(len, rows)))
    if all(len(row) == 1 for row in rows) and not any(map(_is_row, value)):
        return write_rows([[tile for row in rows for tile in row]])
    return write_rows(rows) + " |"  # The bar shows that even one row alone is no flat list.


def _text(item: str | list[object] | dict[str, object]) -> str:
    """The notation has brackets and quotes, so it also reads `[5, "red"]` and `["R5", "J"]`."""
    if isinstance(item, str):
        return item + "|"  # The bar shows that "JR6" is one item among others, and no whole rack.
    return json.dumps(item, ensure_ascii=False)


def _is_row(item: object) -> bool:
    """Of an item with one tile: `["R5"]` is a short row, but `[5, "red"]` is that tile."""
    return isinstance(item, list) and len(item) == 1
