"""What a page's script needs: the modules that it imports, and the messages that they show.

The client has no build step, so both are read from its source. A page carries its own messages
and no other page's, and `_()` works from the first line of any module.
"""

import posixpath
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.pofile import read_po

from ..words.catalogue import LOCALES

SCRIPTS = Path(__file__).parent / "static" / "js"

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_IMPORT = re.compile(r'\b(?:from |import )"(\.[^"]+\.js)"')
_ANY_IMPORT = re.compile(r'\b(?:from |import |import\(\s*)"(\.[^"]+\.js)"')

Messages = dict[str, str | tuple[str, ...]]


@cache
def imported(*modules: str, on_demand: bool = False) -> list[str]:
    """These modules and all that they import; with `on_demand`, also through `import()`."""
    found = list(modules)
    for module in found:
        for target in (_ANY_IMPORT if on_demand else _IMPORT).findall(_code(module)):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in found:
                found.append(path)
    return found


@cache
def client_messages(language: str, *modules: str) -> Messages:
    """The translations that these modules can ask for. A plural is listed under its singular."""
    code = "".join(map(_code, imported(*modules, on_demand=True)))
    return {source: text for source, text in _catalogue(language).items() if source in code}


@cache
def _code(module: str) -> str:
    return _COMMENT.sub("", (SCRIPTS / module).read_text(encoding="utf-8"))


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
