"""A disk cache for compiled code that is never out of date, and that repairs itself.

Numba's own cache trusts its files, and notices edits only to the file of the cached function. Yet
the machine code also holds every function that this one calls, and the value of every constant
that they read. So here the code is saved with a checksum over both it and those ingredients. If a
file cannot be read or the checksum differs, the function is compiled and saved again.
"""

# Numba's caching classes have no annotations.
# mypy: allow-untyped-calls

import hashlib
import inspect
import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from . import precompile

_COMPILER_OPTIONS = Path(__file__).with_name("jit.py").read_bytes()
_CONSTANTS = (int, float, str, bytes, frozenset, np.ndarray, np.generic, np.dtype)


class _CheckedCode(CompileResultCacheImpl):
    """Turns compiled code into what a cache file holds, and back."""

    def __init__(self, function: FunctionType) -> None:
        super().__init__(function)
        self.function = function

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = dumps(super().reduce(compiled))
        return self._checksum(code), code

    def rebuild(self, context: Any, saved: tuple[bytes, bytes]) -> Any:
        checksum, code = saved
        if checksum != self._checksum(code):
            raise ValueError("The cached code is damaged or out of date.")
        return super().rebuild(context, pickle.loads(code))

    def _checksum(self, code: bytes) -> bytes:
        package = self.function.__module__.partition(".")[0]
        ingredients = repr(list(_ingredients(self.function, (), package, set())))
        return hashlib.sha256(_COMPILER_OPTIONS + ingredients.encode() + code).digest()


class CheckedCache(FunctionCache):
    """The cache of one function. Raises `RuntimeError` if no cache folder can be written."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled code, or None to have Numba compile it."""
        # Numba's own method loads all that the compiler can translate, which takes a quarter of a
        # second. Code that is compiled already needs only the runtime.
        rtsys.initialize(context)
        precompile.wait_for(self._py_func.__module__)
        try:
            return self._load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            self.disable()
            with suppress(OSError):
                self.flush()  # Saving reads the index first, so a damaged one has to go.
                self.enable()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs only another compile.
            super().save_overload(signature, compiled)


def _ingredients(
    value: Any, names: tuple[str, ...], package: str, seen: set[object]
) -> Iterator[object]:
    """All that `value` brings into compiled code, in whichever module of `package` it is defined.

    `names` are the globals and attributes that the code which reached `value` mentions.
    """
    parts: list[object] = []
    if isinstance(value, _CONSTANTS):
        yield hashlib.sha256(pickle.dumps(value)).digest()
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        parts = list(value)
    elif isinstance(value, type):  # Such as `np.int8`, a named tuple or an enumeration.
        yield value.__name__, getattr(value, "_fields", None), getattr(value, "__members__", None)
    elif isinstance(value, ModuleType) and (value, names) not in seen:
        seen.add((value, names))
        yield value.__name__
        if value.__name__.partition(".")[0] == package:
            parts = [vars(value).get(name) for name in names]
    elif isinstance(function := inspect.unwrap(value), FunctionType):
        yield function.__qualname__, sorted(getattr(value, "targetoptions", {}).items())
        if function not in seen and function.__module__.partition(".")[0] == package:
            seen.add(function)
            codes = list(_with_nested(function.__code__))
            yield [(code.co_code, code.co_names) for code in codes]
            names = tuple(name for code in codes for name in code.co_names)
            parts = [function.__defaults__, *[code.co_consts for code in codes]]
            parts += [cell.cell_contents for cell in function.__closure__ or ()]
            parts += [function.__globals__.get(name) for name in names]
    for part in parts:
        yield from _ingredients(part, names, package, seen)


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    """A function's bytecode, and that of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
