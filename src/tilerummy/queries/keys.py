"""Which keys of a query are meant for us. To ignore one would be to answer another question."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from ..rules.errors import N_, excerpt
from ..rules.options import CHOICES
from .errors import QueryError, wrong_kind

# Each key's other names, in the form that `_folded` gives.
_SYNONYMS = {
    "table": "board melds sets before tablebefore boardbefore τραπέζι τραπεζι",
    "rack": "hand βάση βαση",
    "after": "tableafter aftertable boardafter newtable newboard",
    "opened": "melded",
    "unopened": "notopened",
    "rules": "preset ruleset rulespreset",
    "options": "option opts houserules",
    "objective": "maximize maximise",
    "keep_jokers": "",
    "tidy": "",
    "no_tidy": "",
    "steps": "withsteps showsteps",
}
_OPPOSITES = {"unopened": "opened", "no_tidy": "tidy"}
_TILE_KEYS = ("table", "rack", "after")
# `tiles` is an option too, but in a file of worked cases it is the answer.
_OPTIONS = [name for name in CHOICES if name != "tiles"]
# These may mean the key, its opposite or a part of it.
_DOUBTFUL = {
    "opened": "open initial initialmeld initialmelddone initialmove firstmeld firstmove firstplay "
    "firstturn openingturn openingmove needsopening mustopen",
    "table": "runs groups",
    "rack": "jokers",
    "rules": "variant classic greek",
    "options": "settings",
    "opening_minimum": "minimum minopening openingmin openingpoints mininitialvalue",
    "objective": "goal optimize optimise",
}
_FILLERS = {"my", "the", "is", "has", "have", "already", "current", "player", "game", "tiles", "on"}


class JsonObject(dict[str, Any]):
    """A decoded object that remembers a key that was given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def with_our_keys(query: JsonObject) -> dict[str, Any]:
    """Raises `QueryError` for a key that only resembles ours, and for two that disagree."""
    found, options = _Values(), _Values()
    for typed, value in query.pairs:
        key = _key(typed, value, query)
        if key in _OPPOSITES:
            if not isinstance(value, bool):
                raise wrong_kind(typed, bool, value)
            found.add(_OPPOSITES[key], typed, not value)
        elif key in _OPTIONS:
            options.add(key, typed, value)
        elif key == "options":
            if not isinstance(value, JsonObject):
                raise wrong_kind(typed, dict, value)
            for name, choice in value.pairs:
                if choice is not None:
                    options.add(_OPTION_NAMES.get(_folded(name), name), name, choice)
        elif key:
            found.add(key, typed, value)
    return found.values | ({"options": options.values} if options.values else {})


class _Values:
    """Values by our key for them. One may come twice, if it is the same both times."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self._typed: dict[str, str] = {}

    def add(self, key: str, typed: str, value: object) -> None:
        if isinstance(value, float) and value.is_integer():  # Data frames write 30 as 30.0.
            value = int(value)
        first = self._typed.setdefault(key, typed)
        if self.values.setdefault(key, value) != value:
            template = N_("“{one}” and “{other}” set the same thing differently. Keep only one.")
            raise QueryError(template, one=excerpt(first), other=excerpt(typed))


def _key(typed: str, value: object, query: JsonObject) -> str | None:
    """Our name for a key, or None if it is to be ignored."""
    if value is None:
        return None
    if typed in _SYNONYMS:
        return typed
    key, certain = _nearest(typed[:60])
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if is_number and key in (*_TILE_KEYS, "steps") and _folded(typed) not in (key, "jokers"):
        return None  # "hand": 3 or "step": 12 is a serial number.
    if key is None or certain:
        return key
    if key in query and _folded(typed) not in _DOUBTFUL_NAMES:
        return None  # Beside "rack", "track" is no slip.
    template = N_("The key “{typed}” is not read. Use “{key}”, or rename it if it is your own.")
    raise QueryError(template, typed=excerpt(typed), key=key)


@lru_cache(maxsize=256)
def _nearest(typed: str) -> tuple[str | None, bool]:
    """The key that this one resembles, if any, and whether it surely is that key."""
    name = _folded(typed)
    if name in _NAMES:
        return _NAMES[name], True
    if name in _DOUBTFUL_NAMES:
        return _DOUBTFUL_NAMES[name], False
    # A slip swaps letters, or adds, drops or changes one. "table_id" is no slip.
    if (letters := "".join(sorted(name))) in _BY_LETTERS:
        return _BY_LETTERS[letters], False
    about_as_long = [known for known in _MISSPELLABLE if abs(len(known) - len(name)) <= 1]
    close = get_close_matches(name, about_as_long, n=1, cutoff=0.8)
    return (_NAMES[close[0]] if close else None), False


def _folded(typed: str) -> str:
    """The same for `keepJokers` and `--keep-jokers`, or for `rack` and `my_rack_tiles`."""
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", typed).casefold())
    return "".join([word for word in words if word not in _FILLERS] or words)


_OPTION_NAMES = {_folded(name): name for name in CHOICES}
_MISSPELLABLE = {_folded(key): key for key in (*_SYNONYMS, *_OPTIONS)}
_NAMES = _MISSPELLABLE | {name: key for key, names in _SYNONYMS.items() for name in names.split()}
_BY_LETTERS = {"".join(sorted(name)): key for name, key in _NAMES.items()}
_DOUBTFUL_NAMES = {name: key for key, names in _DOUBTFUL.items() for name in names.split()}
