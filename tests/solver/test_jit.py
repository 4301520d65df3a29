"""The cache of compiled code, tried on a tiny package."""

import importlib
import sys
from typing import Annotated

import numpy as np
import pytest
from numba import config
from numba.core.codegen import JITCodeLibrary
from numba.core.dispatcher import Dispatcher

from tilerummy.rules.tiles import FACES, NUMBERED
from tilerummy.solver import jit_parts, search, tile_codes, warm_up
from tilerummy.solver.structs import Array, Bool, Int8, Int64, Struct, dtype_of

SOURCES = {
    "__init__": "",
    "rules/__init__": "from .numbers import TENS, HUNDREDS, UNUSED",
    "rules/numbers": """
import numpy as np
TENS, HUNDREDS, THOUSANDS, UNUSED = 10, np.array([100]), 1000, 0
""",
    "deep/__init__": "",
    "deep/helper": """
from tilerummy.solver import jit
from ..rules import HUNDREDS, numbers

@jit.part
def helper(units):
    return _inner(units) + HUNDREDS[0]

@jit.lean
def _inner(units):
    return units + numbers.THOUSANDS + 10000
""",
    "main": """
from tilerummy.solver import jit
from .deep.helper import helper
from .rules import TENS

@jit.entry
def total(units):
    return helper(units) + TENS
""",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(config, "CACHE_DIR", "")
    for name, source in SOURCES.items():
        path = tmp_path / "tiny" / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
    assert start() == (11111, "compiled")
    return tmp_path / "tiny"


def start():
    """The answer as a new process would get it, and where the code came from."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
        del sys.modules[name]
    total = importlib.import_module("tiny.main").total
    return total(1), "compiled" if total.stats.cache_misses else "cached"


def flipped(data):
    middle = len(data) // 4
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


DAMAGE = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: np.random.default_rng(0).bytes(len(data)),
}


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [(suffix, damage) for suffix in ("nbc", "nbi") for damage in DAMAGE.values()]
    + [("nbc", flipped)],
)
def test_a_damaged_file_is_compiled_again_and_repaired(package, suffix, damage):
    (path,) = package.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert start() == (11111, "compiled")
    assert start() == (11111, "cached")


@pytest.mark.parametrize("suffix", ["nbc", "nbi"])
def test_a_file_that_cannot_be_replaced_costs_only_a_compile(package, suffix):
    (path,) = package.rglob(f"*.{suffix}")
    path.unlink()
    path.mkdir()
    assert start() == (11111, "compiled")


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("rules/numbers", "= 10,", "= 20,", (11121, "compiled")),
        ("rules/numbers", "[100]", "[200]", (11211, "compiled")),
        ("rules/numbers", "1000", "2000", (12111, "compiled")),
        ("deep/helper", "10000", "20000", (21111, "compiled")),
        ("deep/helper", "units + numbers", "-units + numbers", (11109, "compiled")),
        ("rules/numbers", ", 0", ", 5", (11111, "cached")),
        ("deep/helper", "@jit.part", "# A comment.\n@jit.part", (11111, "cached")),
    ],
)
def test_an_edit_compiles_again_only_if_the_code_depends_on_it(package, name, old, new, expected):
    path = package / f"{name}.py"
    path.write_text(path.read_text().replace(old, new))
    assert start() == expected
    assert len(list(package.rglob("*.nbc"))) == 1


def test_numba_still_calls_the_private_methods_that_spare_the_parts_their_machine_code():
    """If an upgrade renamed them, nothing would fail. The first start would only be slower."""
    members = vars(jit_parts._LinkOnlyLibrary)
    overridden = {name for name in members if callable(members[name])}
    assert overridden
    assert overridden <= set(JITCodeLibrary.finalize.__code__.co_names)


@pytest.mark.skipif(config.DISABLE_JIT, reason="There is no compiled function.")
def test_the_solver_calls_its_kernel_without_the_dispatcher():
    warm_up()
    assert isinstance(search.best_play, Dispatcher)
    assert search._kernel is not search.best_play


def test_tile_codes_agree_with_the_rules():
    for tile in NUMBERED:
        assert tile_codes.code_of(tile.colour, tile.number) == tile
        assert tile_codes.colour_of(tile) == tile.colour
        assert tile_codes.lowest_bit(3 << tile) == tile
    assert [tile_codes.number_of(tile) for tile in FACES] == [tile.number for tile in FACES]
    assert tile_codes.bit_count(sum(1 << tile for tile in NUMBERED)) == 52


def test_a_struct_gives_its_dtype():
    class Inner(Struct):
        flag: Bool
        size: Int64

    class Outer(Struct):
        counts: Annotated[Array[Int8], 3]
        inners: Annotated[Array[Inner], 1]

    inner = np.dtype([("flag", "?"), ("size", "i8")], align=True)
    assert dtype_of(Outer) == np.dtype([("counts", "i1", 3), ("inners", inner, (1,))], align=True)
