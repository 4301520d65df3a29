"""A game process. It reads pickled requests from standard input, and answers on standard output.

| Request | Answers |
|---|---|
| First, the schedule and the path of the activity's file | None, when the file is open |
| `Load` | None, or an `ArenaError` |
| A range of games | A list of their outcomes |
"""

import os
import pickle
import signal
import sys
from io import BufferedReader
from typing import BinaryIO, NamedTuple

from ... import bots, solver
from ...rules import Round
from ..entrants import ArenaError, Entrant
from ..schedule import Schedule
from .activity import Activity


class Load(NamedTuple):
    player: int
    pickled_loader: bytes


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the supervisor to act on.
    requests, answers = take_standard_streams()

    def answer(value: object) -> None:
        answers.write(pickle.dumps(value))
        answers.flush()

    schedule: Schedule
    schedule, path = pickle.load(requests)
    # Windows opens a temporary file a second time only with this flag.
    activity = Activity(os.open(path, os.O_RDWR | getattr(os, "O_TEMPORARY", 0)))
    answer(None)

    timed = [name not in bots.BUILT_IN for name in schedule.bots]
    if any(timed):  # Any bot may call the solver or a built-in bot, and must not wait for Numba.
        solver.warm_up()
        bots.warm_up()

    def before_call(players: list[int], state: Round, seat: int) -> None:
        if timed[players[seat]]:
            activity.enter(players[seat], state.racks)
        else:
            activity.leave()

    entrants: dict[str, Entrant] = {}
    while requests.peek():
        request = pickle.load(requests)
        if isinstance(request, Load):
            if timed[request.player]:
                activity.enter(request.player)
            try:
                entrants[schedule.bots[request.player]] = pickle.loads(request.pickled_loader)()
                refusal = None
            except ArenaError as error:
                refusal = error
            activity.leave()
            answer(refusal)
        else:
            outcomes = []
            for outcome in schedule.play(request, entrants, before_call):
                activity.finish_game(outcome)
                outcomes.append(outcome)
            activity.forget_games()
            answer(outcomes)


def take_standard_streams() -> tuple[BufferedReader, BinaryIO]:
    """Keep them from the bots, which read nothing and write to standard error, even from C."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
