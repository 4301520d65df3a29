"""The decorators that compile a function with Numba. Importing this loads Numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

from .jit_cache import CheckedCache
from .jit_parts import PartCompiler

F = TypeVar("F", bound=Callable[..., Any])

_INNER: dict[str, Any] = {
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "pipeline_class": PartCompiler,
}


def part(function: F) -> F:
    """Let compiled functions call this one. Called from Python, it runs as plain Python."""
    # Unlike `njit`, this does not compile the function again for each constant that it is given.
    register: Callable[..., Callable[[F], F]] = register_jitable
    return register(**_INNER)(function)


def inlined(function: F) -> F:
    """A `part` so hot that it is copied into its callers, whatever its size."""
    register: Callable[..., Callable[[F], F]] = register_jitable
    return register(**_INNER, forceinline=True)(function)


def lean(function: F) -> F:
    """A `part` that allocates nothing, and so need not count references to its arrays."""
    options: dict[str, Any] = {**_INNER, "_nrt": False}
    return cast(F, njit(**options)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled: Any = njit(nogil=True)(function)
    with suppress(RuntimeError):  # Neither the package's folder nor the user's cache is writable.
        # This is where `cache=True` would put Numba's own.
        compiled._cache = CheckedCache(function)  # type: ignore[no-untyped-call]
    return cast(F, compiled)
