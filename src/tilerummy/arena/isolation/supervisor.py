"""Getting games played, whatever the bots do to the process that plays them."""

from functools import lru_cache
from threading import Event, Lock, Timer, get_ident
from typing import NamedTuple
from uuid import uuid4

from ..entrants import pickled_loader
from ..games import GameOutcome, forfeit
from ..schedule import Schedule
from ..stalls import Stall, StallStreak
from .child import Load
from .process import GameProcess, StalledError

IMPORT_FACTOR = 3
"""An import may take this many time limits: large libraries are slow to load."""
IDLE_S = 10
"""A cluster's workers are not told when a tournament ends, so an idle game process is killed."""


class Run(NamedTuple):
    """One run of a tournament."""

    schedule: Schedule
    pickled_loaders: tuple[bytes, ...]
    limit_s: float
    id: str
    """Keeps a later run from inheriting this one's processes, with the bots' old code."""


class Supervisor:
    """Keeps one game process, and replaces it when a bot stalls."""

    def __init__(self, run: Run, cancelled: Event) -> None:
        self._run, self._cancelled = run, cancelled
        self._process: GameProcess | None = None
        self._unloadable: dict[int, str] = {}
        self._busy = Lock()
        self._idle = Timer(IDLE_S, self.close)

    def play(self, games: range) -> list[GameOutcome]:
        """The games' outcomes, as far as the one that gets a bot disqualified."""
        self._idle.cancel()
        with self._busy:
            try:
                return self._play(games)
            finally:
                self._idle = Timer(IDLE_S, self.close)
                self._idle.daemon = True
                self._idle.start()

    def close(self) -> None:
        with self._busy:
            self._idle.cancel()
            self._kill()

    def _play(self, games: range) -> list[GameOutcome]:
        schedule = self._run.schedule
        outcomes: list[GameOutcome] = []
        streak = StallStreak(schedule)
        while (left := games[len(outcomes) :]) and not streak.disqualified:
            process = self._loaded_process()
            if self._unloadable:
                return outcomes + [schedule.unplayed(game, self._unloadable) for game in left]
            for game, outcome in zip(left, self._outcomes(process, left), strict=False):
                outcomes.append(outcome)
                streak.add(game, outcome)
        return outcomes

    def _outcomes(self, process: GameProcess, games: range) -> list[GameOutcome]:
        """As far as the first stall."""
        process.send(games)
        try:
            return list(process.receive(self._run.limit_s))
        except StalledError as error:
            self._kill()
            game = games.start + len(error.finished)
            start = self._run.schedule.start(game)
            seat = self._run.schedule.players(game).index(error.call.player)
            state = start._replace(racks=error.call.racks or start.racks)
            return [*error.finished, Stall(*forfeit(state, seat, str(error)))]

    def _loaded_process(self) -> GameProcess:
        """A process with every bot imported, except those that have stalled in the attempt."""
        while not self._process:
            self._process = process = GameProcess(self._run.schedule, self._cancelled)
            try:
                for player, loader in enumerate(self._run.pickled_loaders):
                    if player not in self._unloadable:
                        process.send(Load(player, loader))
                        if refusal := process.receive(IMPORT_FACTOR * self._run.limit_s):
                            raise refusal
            except StalledError as error:
                self._kill()
                self._unloadable[error.call.player] = f"{error} while it was imported"
            except BaseException:
                self._kill()
                raise
        return self._process

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


class Supervisors:
    """A supervisor for each thread that calls `play`, here or wherever this object is sent."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._cancelled = Event()
        self._by_thread: dict[int, Supervisor] = {}

    @classmethod
    def of(cls, schedule: Schedule, limit_s: float) -> "Supervisors":
        loaders = tuple(map(pickled_loader, schedule.bots))
        return cls(Run(schedule, loaders, limit_s, uuid4().hex))

    def play(self, games: range) -> list[GameOutcome]:
        thread = get_ident()
        if thread not in self._by_thread:
            self._by_thread[thread] = Supervisor(self._run, self._cancelled)
        return self._by_thread[thread].play(games)

    def close(self) -> None:
        """Abandon the games under way in this process, and kill their game processes."""
        self._cancelled.set()
        for supervisor in list(self._by_thread.values()):
            supervisor.close()

    def __reduce__(self) -> tuple[object, ...]:
        return _received, (self._run,)


@lru_cache(maxsize=16)
def _received(run: Run) -> Supervisors:
    """One object for all the batches that a worker is sent, so that they share game processes."""
    return Supervisors(run)
