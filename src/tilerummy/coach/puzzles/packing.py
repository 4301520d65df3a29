"""The lists of puzzles that come with the package, and telling one puzzle from another.

A list has a puzzle on each line, in fields parted by semicolons. `scripts.pack_puzzles` makes them.
"""

from functools import cache
from hashlib import sha256
from itertools import permutations
from pathlib import Path

from ...rules import Position

_COLOURS = "RYKB"
COLOURINGS = [str.maketrans(_COLOURS, "".join(order)) for order in permutations(_COLOURS)]
"""Swapping colours makes a puzzle look new, and changes no answer. The first swaps none."""


def list_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.txt")


@cache
def packed(name: str) -> list[str]:
    return list_path(name).read_text(encoding="ascii").splitlines()


def fingerprint(position: Position, detail: str) -> str:
    """The same however the tiles are ordered. Ratings are saved under it, so it must not change."""
    melds = sorted(sorted(map(str, meld)) for meld in position.table)
    text = f"{melds} {sorted(map(str, position.rack))} {position.opened} {detail}"
    return sha256(text.encode()).hexdigest()[:24]
