"""What a page's script needs: the modules that it imports, and the messages that they show.

The client has no build step, so Babel reads both from its source. A page carries its own messages
and no other page's, and `_()` works from the first line of any module.
"""

import posixpath
import re
from collections import defaultdict
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract_javascript
from babel.messages.pofile import read_po

from ..words.catalogue import LOCALES

SCRIPTS = Path(__file__).parent / "static" / "js"

# Babel reports only calls, and its lexer is not public. So it is shown `from "./a.js"` as the call
# `static_import("./a.js")`, and tells whether that is code or part of a comment or a string.
_STATIC_IMPORT = re.compile(rb'\b(?:from|import) ("\.[\w./-]+")')
_CALLS = dict.fromkeys(["static_import", "import", "_", "ngettext"])

Messages = dict[str, str | tuple[str, ...]]


@cache
def imported(*modules: str, on_demand: bool = False) -> list[str]:
    """These modules and all that they import; with `on_demand`, also through `import()`."""
    found = list(modules)
    for module in found:
        calls = _calls(module)
        for target in calls["static_import"] + (calls["import"] if on_demand else []):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in found:
                found.append(path)
    return found


@cache
def client_messages(language: str, *modules: str) -> Messages:
    """The translations that these modules can ask for. A plural is listed under its singular."""
    if not (catalogue := _catalogue(language)):
        return {}
    calls = map(_calls, imported(*modules, on_demand=True))
    used = {source for found in calls for source in found["_"] + found["ngettext"]}
    return {source: text for source, text in catalogue.items() if source in used}


def first_arguments(source: bytes) -> dict[str, list[str]]:
    """For each of `_CALLS`, the strings that a script gives it as its first argument.

    Babel does not see one such call among the arguments of another.
    """
    script = BytesIO(_STATIC_IMPORT.sub(rb"static_import(\1)", source))
    calls = extract_javascript(script, _CALLS, (), {"jsx": False, "parse_template_string": True})
    found = defaultdict(list)
    for _, name, arguments, _ in calls:
        if first := arguments if isinstance(arguments, str) else arguments[0]:
            found[str(name)].append(first)
    return found


@cache
def _calls(module: str) -> dict[str, list[str]]:
    return first_arguments((SCRIPTS / module).read_bytes())


@cache
def _catalogue(language: str) -> Messages:
    messages: Messages = {}
    for path in sorted((LOCALES / language / "client").glob("*.po")):
        for message in read_po(BytesIO(path.read_bytes())):
            if message.id and message.string:
                source = message.id if isinstance(message.id, str) else message.id[0]
                text = message.string
                messages[source] = text if isinstance(text, str) else tuple(text)
    return messages
