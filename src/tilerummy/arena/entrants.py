"""Finding the bot that a name stands for."""

from collections.abc import Callable
from functools import cache, partial
from inspect import signature
from pkgutil import resolve_name

from ..bots import BUILT_IN, Bot, make_bot


class ArenaError(Exception):
    """A tournament that cannot start or go on. The message says why."""


@cache
def entrant(name: str) -> Callable[[int], Bot]:
    """What makes a bot from a seed, for a built-in name or for `module:Class`."""
    if name in BUILT_IN:
        return partial(make_bot, name)
    if ":" not in name:
        raise ArenaError(
            f"There is no bot called “{name}”. "
            f"Choose from {', '.join(BUILT_IN)}, or give your own as module:Class."
        )
    if name.partition(":")[0].endswith(".py"):
        raise ArenaError(f"Give “{name}” as module:Class, without the “.py”.")
    try:
        bot_class = resolve_name(name)
    except Exception as error:
        raise ArenaError(f"Cannot load “{name}”: {type(error).__name__}: {error}") from error
    if not isinstance(bot_class, type) or not hasattr(bot_class, "act"):
        raise ArenaError(f"“{name}” is no bot: it must be a class with a method act(view).")
    if "seed" in signature(bot_class).parameters:
        return lambda seed: bot_class(seed=seed)
    return lambda seed: bot_class()
