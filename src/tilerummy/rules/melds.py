"""Runs and groups: what a row of tiles stands for, or why it is no meld."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain, pairwise
from types import MappingProxyType
from typing import Literal, NoReturn

from .errors import N_
from .tiles import BY_CODE, COLOURS, HIGHEST, JOKER, Tile, Tiles

Kind = Literal["run", "group"]


class Meld(Tiles):
    """A valid run or group, in the order in which it lies. `read_meld` makes them.

    It cannot be changed, because every game in the process shares the one in the cache.
    """

    kind: Kind
    value: int
    stands_for: frozenset[Tile]
    """The tiles that can take a joker's place: in a group, each colour that it lacks."""
    code: bytes
    """The tiles as bytes, in order."""
    key: bytes
    """Equal for two melds that differ at most in the order of a group's tiles."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A meld cannot be changed, so its {name} cannot be set.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A meld cannot be changed, so its {name} cannot be deleted.")

    @property
    def __dict__(self) -> Mapping[str, object]:  # type: ignore[override]
        """A read-only copy. A tuple can have no slots, so the fields live in a dictionary."""
        return MappingProxyType({name: getattr(self, name) for name in Meld.__annotations__})

    def __dir__(self) -> list[str]:
        return [*dir(Meld), *self.__dict__]

    def __reduce__(self) -> tuple[Callable[[bytes], "Meld | None"], tuple[bytes]]:
        return meld_from_code, (self.code,)


class Table(tuple[Meld, ...]):
    """The melds on the table. `str` gives the notation."""

    __slots__ = ()

    @property
    def tiles(self) -> Tiles:
        return Tiles(chain.from_iterable(self))

    def __str__(self) -> str:
        return " | ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Table {self}>"


def read_meld(tiles: Iterable[Tile]) -> Meld | None:
    """The meld that these tiles form, or None.

    The given order stands if it forms one. Otherwise the order of highest value does.
    """
    return tiles if type(tiles) is Meld else meld_from_code(bytes(tiles))


@lru_cache(maxsize=1 << 15)
def meld_from_code(code: bytes) -> Meld | None:
    """`read_meld` for tiles given as bytes."""
    tiles = [BY_CODE[byte] for byte in code]
    numbered = [tile for tile in tiles if tile != JOKER]
    if not numbered or not 3 <= len(tiles) <= HIGHEST:
        return None
    first = numbered[0]
    in_order = _run(numbered, len(tiles), first.number - tiles.index(first))
    readings = [m for m in (in_order, _group(tiles, numbered)) if m and m.code == code]
    if readings:
        return max(readings, key=lambda meld: meld.value)  # The run is first, so it takes a tie.
    return _run(numbered, len(tiles), min(min(numbered).number, HIGHEST + 1 - len(tiles)))


def _run(numbered: list[Tile], length: int, start: int) -> Meld | None:
    """The run from `start` that holds these tiles, with jokers in the other places."""
    if start < 1 or start + length - 1 > HIGHEST:
        return None
    faces = [Tile.of(numbered[0].colour, start + i) for i in range(length)]
    lacking = frozenset(faces).difference(numbered)
    if len(lacking) != length - len(numbered):
        return None
    tiles = [JOKER if face in lacking else face for face in faces]
    return _meld(tiles, "run", sum(face.number for face in faces), lacking)


def _group(tiles: list[Tile], numbered: list[Tile]) -> Meld | None:
    number = numbered[0].number
    lacking = frozenset(Tile.of(colour, number) for colour in COLOURS).difference(numbered)
    if len(tiles) > len(COLOURS) or len(lacking) != len(COLOURS) - len(numbered):
        return None
    return _meld(tiles, "group", number * len(tiles), lacking if JOKER in tiles else frozenset())


def _meld(tiles: list[Tile], kind: Kind, value: int, stands_for: frozenset[Tile]) -> Meld:
    meld, code = Meld(tiles), bytes(tiles)
    key = code if kind == "run" else b"\0" + bytes(sorted(tiles))
    fields = {"kind": kind, "value": value, "stands_for": stands_for, "code": code, "key": key}
    for name, field in fields.items():
        object.__setattr__(meld, name, field)
    return meld


def fault(row: Tiles) -> str:
    """Why a row that `read_meld` refused is no meld: a message with `{meld}` left to fill in."""
    numbered = [tile for tile in row if tile != JOKER]
    numbers = [tile.number for tile in numbered]
    if len(row) < 3:
        return N_("{meld}: too short. A meld needs at least three tiles.")
    if not numbered:
        return N_("{meld}: a meld needs at least one numbered tile.")
    if len(set(numbers)) == 1 and len(set(numbered)) < len(numbered):
        return N_("{meld}: a group cannot have the same colour twice.")
    if len(set(numbers)) == 1:
        return N_("{meld}: a group has at most four tiles.")
    if len({tile.colour for tile in numbered}) > 1:
        return N_("{meld}: neither a run of one colour nor a group of one number.")
    if len(set(numbers)) < len(numbers):
        return N_("{meld}: a run cannot have the same number twice.")
    if (HIGHEST, 1) in pairwise(numbers) or _fits_in_a_ring(numbers, len(row)):
        return N_("{meld}: a run ends at 13, and 1 does not follow it.")
    return N_("{meld}: a number is missing from this run.")


def _fits_in_a_ring(numbers: list[int], length: int) -> bool:
    """Whether a run of this length could hold these numbers, if 1 did follow 13."""
    return any(all((number - start) % HIGHEST < length for number in numbers) for start in numbers)
