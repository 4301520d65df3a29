"""Where games are played: on this computer's cores, or on a Dask cluster."""

import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from signal import SIG_DFL, SIGINT, signal

from ..extras import needs_extra
from .entrants import ArenaError

PATIENCE_S = 20
"""How long to wait for a scheduler to answer, and then for its first worker."""


@contextmanager
def local_cores(jobs: int | None = None) -> Iterator[Executor]:
    """A pool of `jobs` processes, by default one for each core."""
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise ArenaError("A bot ended its whole process, or the system did.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl-C ends a worker at once and quietly, even inside compiled code.
    signal(SIGINT, SIG_DFL)
    # What a bot prints must not get into the results.
    sys.stdout = sys.stderr


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """The workers of a Dask scheduler, which hands a dead worker's games to the others."""
    with needs_extra("dask"):
        from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=PATIENCE_S, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ArenaError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_S)
        except TimeoutError as error:
            raise ArenaError(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except KilledWorker as error:
            raise ArenaError("The same games ended several workers in a row.") from error
        except CancelledError as error:
            raise ArenaError(f"Lost the Dask scheduler at {address}.") from error
