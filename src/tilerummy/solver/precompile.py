"""Compiling kernels in child processes, which leave them in the cache for this one to load.

A thread would have to share the interpreter with the server, and Numba compiles only one function
at a time in a process. If a child fails, the kernel is compiled where it is needed, as usual.
Importing this loads no Numba, so that the children can start before anything slow does.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent.parent
_children: dict[str, subprocess.Popen[bytes]] = {}


def start(package: str, loader: str, urgent: bool) -> None:
    """Have a child run `loader`, a "module:function" that loads the kernels of `package`.

    There is no child if one has done so before, or if there is nowhere to keep its work.
    One that is not `urgent` gives way to other processes.
    """
    with suppress(OSError):  # Such as a limit on processes.
        if not (folder := cache_folder()):
            return
        note, version = folder / f"{package}.compiled", _version()
        if not note.exists() or note.read_text(errors="replace") != version:
            _children[package] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, loader, note, version, str(int(urgent))],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # Whatever goes wrong there will be reported here.
            )


def wait_for(module: str) -> None:
    """Return once no child of this process is compiling the kernels of this module."""
    for package, child in _children.items():
        if module.startswith(f"{package}."):
            child.wait()


def stop() -> None:
    """End the children now. They would follow this process by themselves, but a moment later."""
    for child in _children.values():
        child.kill()
        child.wait()


def cache_folder() -> Path | None:
    """The first that can be written of the places where Numba would keep its cache."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = [_PACKAGE / "solver" / "kernel" / "__pycache__", user_cache_path("numba", False)]
    for folder in [Path(chosen), *usual] if chosen else usual:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def _version() -> str:
    """Text that changes with any upgrade or edit that may call for a compile.

    The cache's own check is exact, but it has to load Numba. This decides only where to compile.
    """
    numba = find_spec("numba")
    folders = [_PACKAGE / name for name in ("rules", "solver", "bots")]
    sources = [path for folder in folders for path in folder.rglob("*.py")]
    sources += [Path(numba.origin)] if numba and numba.origin else []
    # In whole seconds, which is all that a container image keeps.
    changed = sum(int(path.stat().st_mtime) for path in sources)
    return ascii([_PACKAGE, sys.version, changed, os.environ.get("NUMBA_DISABLE_JIT")])


def _end_with_parent() -> None:
    """Standard input ends however the parent does."""
    os.read(0, 1)
    os._exit(1)


def _compile(loader: str, note: str, version: str, urgent: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # At Ctrl+C the server ends this process, once it no longer waits for it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32" and not int(urgent):
        os.nice(5)
    resolve_name(loader)()
    Path(note).write_text(version)
    os._exit(0)  # The parent is waiting, and tidying up Numba's objects is slow.


if __name__ == "__main__":
    _compile(*sys.argv[1:])
