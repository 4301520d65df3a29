"""Compiling a function that only other compiled functions call.

Numba optimises each function together with all that it calls, and turns the lot into machine
code. So a function deep in the search goes through that again for every function above it, though
only the entry's copy ever runs. Leaving both steps to the entry saves a quarter of the first start.
"""

# Numba's compiler classes have no annotations.
# mypy: allow-untyped-calls

from typing import Any

from llvmlite.binding import parse_assembly  # type: ignore[import-untyped]
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkOnlyLibrary(JITCodeLibrary):
    """A function's intermediate code, for its callers to link in."""

    def _optimize_final_module(self) -> None:
        """The entry optimises it."""

    def _finalize_final_module(self) -> None:
        # Numba sets each function's environment variable, so those alone are loaded.
        module: Any = vars(self)["_final_module"]
        shared = [each for each in module.global_variables if each.linkage.name == "common"]
        self._final_module = parse_assembly("\n".join(map(str, shared)))
        self._final_module.data_layout, self._final_module.triple = (
            module.data_layout,
            module.triple,
        )
        super()._finalize_final_module()
        self._final_module = module


class PartCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)
