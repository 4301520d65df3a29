"""The bytes of one query as a dictionary, under the keys that the docs name."""

import json

from ..rules.errors import N_, excerpt
from .errors import QueryError
from .keys import JsonObject, with_our_keys

Json = dict[str, object]

MAX_QUERY_BYTES = 32_768
_MAX_DEPTH = 50


def read_query(line: bytes) -> Json:
    """Keys that are null, or are not meant for us, are left out."""
    if len(line) > MAX_QUERY_BYTES:
        raise QueryError(N_("The query is over {most} bytes long."), most=MAX_QUERY_BYTES)
    try:
        query = json.loads(line.decode("utf-8-sig"), object_pairs_hook=JsonObject)
    except UnicodeDecodeError:
        raise QueryError(N_("This is not UTF-8 text. Save it as UTF-8.")) from None
    except (ValueError, RecursionError):
        query = None
    if not isinstance(query, JsonObject) or _too_deep(query):
        raise QueryError(
            N_("Expected one JSON object with “table” and “rack”, but got: {text}"),
            text=excerpt(line.decode("utf-8-sig")),
        )
    return with_our_keys(query)


def _too_deep(query: JsonObject) -> bool:
    """A value that only just decodes would overflow the stack when it is compared or quoted."""
    level: list[list[object] | JsonObject] = [query]
    for _ in range(_MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer if isinstance(outer, list) else (v for _, v in outer.pairs))
            if isinstance(inner, list | JsonObject)
        ]
        if not level:
            return False
    return True
