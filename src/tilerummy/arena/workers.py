"""Where games are played: on this computer's cores, or on a Dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager

from ..extras import needs_extra
from .entrants import ArenaError

PATIENCE_S = 20
"""How long to wait for a scheduler to answer, and then for its first worker."""


def local_cores(jobs: int | None = None) -> Executor:
    """`jobs` threads, by default one for each core. Each only supervises a game process."""
    return ThreadPoolExecutor(jobs or os.cpu_count())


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
