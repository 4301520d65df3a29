"""The runs and groups of `rules.shapes`, in a form that compiled code can be given."""

from functools import cache
from typing import Annotated, cast

import numpy as np

from ...rules.shapes import LONGEST_RUN, MeldShapes
from ...solver import jit
from ...solver.structs import Array, Bool, Int64, Struct, UInt8, dtype_of
from ...solver.tile_codes import CODES
from ..partners import partners_by_face
from .face_sets import FACE_BIT

CAPACITY = 512


class PackedShape(Struct):
    length: Int64
    value: Int64
    is_run: Bool
    faces: Annotated[Array[UInt8], LONGEST_RUN]


class PackedShapes(Struct):
    count: Int64
    all: Annotated[Array[PackedShape], CAPACITY]
    triple_count: Int64
    triples: Annotated[Array[Int64], CAPACITY]
    """The face set of each meld of three."""
    partners: Annotated[Array[Int64], CODES]
    """By tile code: the face set of its partners."""


@cache
def packed_shapes(shapes: MeldShapes) -> Array[PackedShapes]:
    """An array of one, which is how Python hands a structure to compiled code."""
    array = np.zeros(1, dtype_of(PackedShapes))
    packed = array[0]
    packed["count"], packed["triple_count"] = len(shapes.all), len(shapes.shortest)
    for index, (kind, faces, value, *_) in enumerate(shapes.all):
        one = packed["all"][index]
        one["length"], one["value"], one["is_run"] = len(faces), value, kind == "run"
        one["faces"][: len(faces)] = faces
    for index, shape in enumerate(shapes.shortest):
        packed["triples"][index] = FACE_BIT[list(shape.faces)].sum()
    for face, partners in partners_by_face(shapes).items():
        packed["partners"][face] = FACE_BIT[list(partners)].sum()
    return cast(Array[PackedShapes], array)


@jit.lean
def meldable(faces: int, shapes: PackedShapes) -> int:
    """The faces that would make a meld of three with two of these."""
    found = 0
    for index in range(shapes.triple_count):
        lacking = shapes.triples[index] & ~faces
        if not lacking & lacking - 1:  # At most one is lacking.
            found |= lacking if lacking else shapes.triples[index]
    return found
