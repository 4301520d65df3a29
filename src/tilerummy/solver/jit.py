"""How kernels are compiled, and kept from one run to the next."""

import inspect
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

_KERNEL = Path(__file__).parent / "kernel"
_INNER: dict[str, Any] = {
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
}


def part(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, njit(**_INNER)(function))


def lean(function: F) -> F:
    """A `part` that allocates nothing, and so need not count references to its arrays."""
    options: dict[str, Any] = {**_INNER, "_nrt": False}
    return cast(F, njit(**options)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba notices edits to the function's own file only. It names the cache after the function,
    # so a checksum in the name makes an edit to a neighbour or to the solver's kernel count too.
    folders = {_KERNEL, Path(inspect.getfile(function)).parent}
    sources = sorted(path for folder in folders for path in folder.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"
    try:
        return cast(F, njit(nogil=True, cache=True)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return cast(F, njit(nogil=True)(function))
