"""The runs and groups of `rules.shapes`, in a form that compiled code can be given."""

from functools import cache
from typing import Annotated, cast

import numpy as np

from ...rules.shapes import LONGEST_RUN, MeldShapes
from ...solver import jit
from ...solver.structs import Array, Bool, Int64, Struct, UInt8, dtype_of
from ...solver.tile_codes import CODES
from ..partners import partner_table
from .face_sets import FACE_BIT

CAPACITY = 512


class PackedShape(Struct):
    length: Int64
    value: Int64
    is_run: Bool
    faces: Annotated[Array[UInt8], LONGEST_RUN]


class ShapeTable(Struct):
    count: Int64
    shapes: Annotated[Array[PackedShape], CAPACITY]
    triple_count: Int64
    triples: Annotated[Array[Int64], CAPACITY]
    """The face set of each meld of three."""
    partners: Annotated[Array[Int64], CODES]
    """By tile code: the face set of its partners."""


@cache
def shape_table(shapes: MeldShapes) -> Array[ShapeTable]:
    """An array of one table, which is how Python hands a structure to compiled code."""
    tables = np.zeros(1, dtype_of(ShapeTable))
    table = tables[0]
    table["count"], table["triple_count"] = len(shapes.all), len(shapes.shortest)
    for index, (kind, faces, value, *_) in enumerate(shapes.all):
        packed = table["shapes"][index]
        packed["length"], packed["value"], packed["is_run"] = len(faces), value, kind == "run"
        packed["faces"][: len(faces)] = faces
    for index, shape in enumerate(shapes.shortest):
        table["triples"][index] = FACE_BIT[list(shape.faces)].sum()
    for face, partners in partner_table(shapes).items():
        table["partners"][face] = FACE_BIT[list(partners)].sum()
    return cast(Array[ShapeTable], tables)


@jit.lean
def meldable(faces: int, table: ShapeTable) -> int:
    """The faces that would make a meld of three with two of these."""
    found = 0
    for index in range(table.triple_count):
        lacking = table.triples[index] & ~faces
        if not lacking & lacking - 1:  # At most one is lacking.
            found |= lacking if lacking else table.triples[index]
    return found
