"""Structures for compiled code, declared once as annotated classes.

Mypy reads the class, and so checks each field's name and type. Numba gets the NumPy dtype that
`dtype_of` derives from it, and passes such a structure by reference:

    class Hand(Struct):
        size: Int8
        counts: Annotated[Array[Int64], 13]

    hands = np.zeros(1, dtype_of(Hand))  # In compiled code, `hands[0]` is a `Hand`.
"""

from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

Bool = Annotated[bool, np.bool_]
UInt8 = Annotated[int, np.uint8]
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]


class Struct:
    """A class that only declares fields. It is never instantiated."""


class Array(Protocol[T]):
    """An array as compiled code sees it. As a field, it is annotated with its length."""

    def __getitem__(self, index: int, /) -> T: ...

    def __setitem__(self, index: int, value: T, /) -> None: ...


def dtype_of(declared: Any) -> np.dtype[Any]:
    """The dtype of a `Struct`, or of one of its fields' annotations."""
    if get_origin(declared) is not Annotated:
        fields = get_type_hints(declared, include_extras=True)
        return np.dtype([(name, dtype_of(field)) for name, field in fields.items()], align=True)
    kind, detail = get_args(declared)
    if get_origin(kind) is Array:
        return np.dtype((dtype_of(*get_args(kind)), (detail,)))
    scalar: np.dtype[Any] = np.dtype(detail)
    return scalar
