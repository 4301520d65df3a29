"""Starting a game process, waiting for its answers under a time limit, and killing it."""

import os
import pickle
import signal
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import NamedTemporaryFile
from threading import Event, Thread
from typing import IO, Any, cast

from ..entrants import ArenaError
from ..games import GameOutcome
from ..schedule import Schedule
from .activity import NOBODY, SIZE, Activity, Call

POLL_S = 0.05
GRACE_S = 60
"""No step of our own takes this long, unless a bot has left a thread that holds the GIL."""

_ENDED = object()


class StalledError(Exception):
    """A bot hung or ended the process. The message says which, to follow the word "it"."""

    def __init__(self, reason: str, call: Call, finished: list[GameOutcome]) -> None:
        super().__init__(reason)
        self.call = call
        self.finished = finished
        """The games of the request that were played to their end before the stall."""


class Child:
    """A process that runs bots' code. It ends with this one, however this one is stopped."""

    def __init__(self, module: str) -> None:
        """It runs the module's `main`."""
        # -u: what a bot prints is out before it is killed. -P: our path, and nothing before it.
        self._process = Popen(
            [sys.executable, "-u", "-P", "-c", f"from {module} import main; main()"],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )
        reaper = Path(__file__).with_name("reaper.py")
        self._reaper = Popen(
            [sys.executable, "-I", "-S", reaper, str(self._process.pid)],
            stdin=PIPE,
            stdout=DEVNULL,
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self.answers = cast(IO[bytes], self._process.stdout)
        """Whoever reads it closes it."""

    def write(self, request: bytes) -> None:
        with suppress(OSError):  # The process has ended, as the end of `answers` will show.
            self._requests.write(request)
            self._requests.flush()

    def kill(self) -> None:
        self._reaper.communicate(b"\n")
        self._process.kill()  # In case somebody has killed the reaper.
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def exit_status(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except TimeoutExpired:
            return "no exit status"
        return f"exit status {status}" if status >= 0 else str(signal.strsignal(-status))


class GameProcess:
    def __init__(self, schedule: Schedule, cancelled: Event) -> None:
        self._cancelled = cancelled
        self._answers: SimpleQueue[object] = SimpleQueue()
        with NamedTemporaryFile(prefix="tilerummy-") as file:
            file.truncate(SIZE)
            self._activity = Activity(os.dup(file.fileno()))
            self._child = Child(f"{__package__}.child")
            Thread(target=self._read_answers, daemon=True).start()
            try:
                self.send((schedule, file.name))
                self.receive(0)
            except BaseException:
                self.kill()
                raise

    def send(self, request: object) -> None:
        self._child.write(pickle.dumps(request))

    def receive(self, limit_s: float) -> Any:
        """The next answer. Raises `StalledError` if one call into a bot outlasts the limit."""
        # Polls are counted, not seconds, so that a computer's sleep is not held against a bot.
        watched, polls = None, 0
        while not self._cancelled.is_set():
            try:
                answer = self._answers.get(timeout=POLL_S)
            except Empty:
                call = self._activity.latest_call()
                watched, polls = call.number, polls + 1 if call.number == watched else 0
                allowed_s = limit_s if call.running else limit_s + GRACE_S
                if call.player != NOBODY and polls * POLL_S >= allowed_s:
                    raise self._stalled(f"ran out of time ({limit_s:g} s)", call) from None
                continue
            if answer is not _ENDED:
                return answer
            call = self._activity.latest_call()
            if call.player == NOBODY:
                raise ArenaError(
                    f"A game process ended through no bot's fault ({self._child.exit_status()})."
                )
            raise self._stalled(f"ended its process ({self._child.exit_status()})", call)
        raise CancelledError

    def kill(self) -> None:
        self._child.kill()
        self._activity.close()

    def _stalled(self, reason: str, call: Call) -> StalledError:
        return StalledError(reason, call, self._activity.outcomes_before(call))

    def _read_answers(self) -> None:
        """This has a thread because Windows cannot read a pipe with a timeout."""
        with self._child.answers as answers, suppress(Exception):
            while True:
                self._answers.put(pickle.load(answers))
        self._answers.put(_ENDED)
