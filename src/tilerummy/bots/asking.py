"""Asking somebody else's bot for its next action."""

from ..rules import Action, Draw, Pass, SeatView
from .base import Bot


def next_action(bot: Bot, view: SeatView) -> Action:
    """The bot's action. A bot that goes by `view.phase` alone needs no change for `draw=first`.

    In the phase `play` such a bot says "I lay nothing" by drawing or passing. If the seat has drawn
    already, that still means the same: the bot is asked for its discard, or else the turn ends.
    """
    action = bot.act(view)
    if view.phase == "play" and view.drawn is not None and isinstance(action, Draw | Pass):
        return bot.act(view._replace(phase="discard")) if view.discardable else Pass()
    return action
