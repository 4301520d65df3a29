"""Cutting a batch file into its queries."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from ..rules.errors import N_
from .errors import QueryError

Numbered = tuple[int, bytes | QueryError]

# An array of objects, an object that goes on in the next line, or objects parted by a lone CR.
_DOCUMENT = re.compile(rb"\s*(?:\[\s*(?:[{\]].*)?|\{(?:.*[\[{,])?\s*|\{.*\r\{.*)", re.DOTALL)
_BETWEEN_QUERIES = re.compile(r"[\s,\[\]]*")
_BROKEN = N_("The JSON breaks off or has a mistake here, so the rest of the file was not read.")


def split_batch(batch: BinaryIO) -> Iterator[Numbered]:
    """Each query with the line on which it starts, or an error where no more can be found.

    JSON Lines are read one at a time, so a program may wait for each answer before it asks again.
    """
    lines = _filled_lines(batch, 1)
    for number, first in lines:
        if _DOCUMENT.fullmatch(first):
            yield from _document(first + batch.read(), number)
        else:
            yield from ((n, line.rstrip(b",\r\n")) for n, line in chain([(number, first)], lines))


def _filled_lines(lines: Iterable[bytes], start: int) -> Iterator[tuple[int, bytes]]:
    numbered = enumerate((line.removeprefix(BOM_UTF8) for line in lines), start)
    return ((number, line) for number, line in numbered if line.strip())


def _document(data: bytes, number: int) -> Iterator[Numbered]:
    """The objects in an array, or one after another, however they are spread over lines."""
    text = data.decode(errors="surrogateescape")  # `read_query` refuses what is not UTF-8.
    end = open_arrays = 0
    while between := _BETWEEN_QUERIES.match(text, end):
        start = between.end()
        open_arrays += between[0].count("[") - between[0].count("]")
        if start == len(text):
            break
        number += between[0].count("\n")
        try:
            end = json.JSONDecoder().raw_decode(text, start)[1]
        except (ValueError, RecursionError) as error:
            lines = text[start:].encode(errors="surrogateescape").splitlines()
            if not open_arrays and any(line.startswith(b'{"') for line in lines[1:2]):
                yield from _filled_lines(lines, number)  # JSON Lines after all, with one cut short.
            else:
                mistake = error.pos if isinstance(error, json.JSONDecodeError) else start
                yield number + text.count("\n", start, mistake), QueryError(_BROKEN)
            return
        yield number, text[start:end].encode(errors="surrogateescape")
        number += text.count("\n", start, end)
    if open_arrays:
        yield number, QueryError(_BROKEN)
