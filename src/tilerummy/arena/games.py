"""One round between bots, none of which is trusted to play by the rules."""

from collections.abc import Callable, Sequence
from pathlib import Path
from traceback import extract_tb
from typing import NamedTuple

from ..bots import Bot
from ..bots.asking import next_action
from ..rules import Action, IllegalMove, Round, RoundScore, score_round, view


class GameOutcome(NamedTuple):
    score: RoundScore
    forfeit: tuple[int, str] | None = None
    """The seat that forfeited, and why."""


def play_round(
    state: Round,
    makers: Sequence[Callable[[], Bot]],
    before_call: Callable[[Round, int], object] = lambda state, seat: None,
) -> GameOutcome:
    """Play to the end, with a new bot in each seat.

    A bot that raises or acts illegally forfeits: the racks are scored as they stand, and its
    seat cannot win. `before_call` is told the state and the seat whenever a bot's code is to run.
    """
    bots: list[Bot] = []
    for seat, make in enumerate(makers):
        before_call(state, seat)
        try:
            bots.append(make())
        except (Exception, SystemExit) as error:
            return forfeit(state, seat, _crash(error))
    while not state.over:
        seat = state.turn
        before_call(state, seat)
        try:
            action = next_action(bots[seat], view(state, seat))
        except (Exception, SystemExit) as error:
            return forfeit(state, seat, _crash(error))
        if not isinstance(action, Action):
            actions = "a Lay, Draw, Discard or Pass" + (", or Take" * state.rules.take_discard)
            return forfeit(state, seat, f"returned {action!r}, not {actions}")
        try:
            state = state.apply(seat, action)
        except IllegalMove as error:
            return forfeit(state, seat, f"played illegally: {error}, with {action}")
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            return forfeit(state, seat, f"returned a malformed action, {action}: {error}")
    return GameOutcome(score_round(state.racks, state.rules))


def forfeit(state: Round, seat: int, reason: str) -> GameOutcome:
    return GameOutcome(score_round(state.racks, state.rules, resigned=[seat]), (seat, reason))


def _crash(error: BaseException) -> str:
    """The error, with the last line of the bot's own code that led to it."""
    places = [
        f" ({frame.filename}, line {frame.lineno})"
        for frame in extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(Path(__file__).parents[1])
    ]
    return f"crashed: {type(error).__name__}: {error}{''.join(places[-1:])}"
