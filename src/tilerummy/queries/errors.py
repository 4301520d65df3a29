"""What is wrong with a query, as opposed to the tiles or rules that it names."""

import json

from ..rules import InputError
from ..rules.errors import N_, excerpt

_EXPECTED = {
    str: N_("“{key}” must be text in quotes, not {value}."),
    bool: N_("“{key}” must be true or false, not {value}."),
    dict: N_("“{key}” must be a JSON object, not {value}."),
    list: N_("“{key}” must be text in quotes or a list of tiles, not {value}."),
}


class QueryError(InputError):
    """A query that is not JSON, lacks a key, or has a value of the wrong kind."""


def wrong_kind(key: str, kind: type, value: object) -> QueryError:
    shown = excerpt(json.dumps(value, ensure_ascii=False))
    return QueryError(_EXPECTED[kind], key=excerpt(key), value=shown)
