"""A limit on the work of many searches together. Importing this loads no Numba.

Work is counted in the kernel's nodes, never by a clock, so a question always gets one answer.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..rules import InputError

PARTS = 4
"""One task may use the budget that is left, divided by this. So no hard one starves the rest."""


class OutOfWorkError(InputError):
    """The search used up its work before it knew the best play."""


class _Allowance(threading.local):
    work = sys.maxsize
    """What the searches of this thread may still spend."""


allowance = _Allowance()


class Budget:
    """Work for a series of tasks, any of which may go without an answer."""

    def __init__(self, work: int, least: int) -> None:
        """A task gets the `least` even when nothing is left, so that easy ones always finish."""
        self.work, self.least = work, least

    @contextmanager
    def task(self) -> Iterator[None]:
        """Run the block, and leave it early if its searches need more than their share.

        Tasks do not nest: one within another is not charged to the outer one.
        """
        outer = allowance.work
        allowance.work = share = max(self.work // PARTS, self.least)
        try:
            yield
        except OutOfWorkError:
            pass
        finally:
            self.work -= share - allowance.work
            allowance.work = outer
