"""Finding the bot that a name stands for."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from pkgutil import resolve_name

import cloudpickle

from ..bots import BUILT_IN, Bot, make_bot

Entrant = Callable[[int], Bot]
"""Makes a bot from a seed."""


class ArenaError(Exception):
    """A tournament that cannot start or go on. The message says why."""


def require_bot_name(name: str) -> None:
    """Refuse what is neither a built-in name nor `module:Class`. This runs none of a bot's code."""
    if name not in BUILT_IN and ":" not in name:
        raise ArenaError(
            f"There is no bot called “{name}”. "
            f"Choose from {', '.join(BUILT_IN)}, or give your own as module:Class."
        )
    module = name.partition(":")[0]
    if "/" in module or "\\" in module:
        raise ArenaError(
            f"Give “{name}” as module:Class, with no path. For bots/mine.py, write bots.mine:Class."
        )
    if module.endswith(".py"):
        raise ArenaError(f"Give “{name}” as module:Class, without the “.py”.")


def load_entrant(name: str) -> Entrant:
    """Import a bot into this process."""
    if name in BUILT_IN:
        return partial(make_bot, name)
    try:
        bot_class = resolve_name(name)
    except SystemExit as error:
        raise ArenaError(
            f"Cannot load “{name}”: its module calls sys.exit({error.code!r}) when it is imported."
        ) from error
    except Exception as error:
        raise ArenaError(f"Cannot load “{name}”: {type(error).__name__}: {error}") from error
    if not isinstance(bot_class, type) or not hasattr(bot_class, "act"):
        raise ArenaError(f"“{name}” is no bot: it must be a class with a method act(view).")
    if "seed" in signature(bot_class).parameters:
        return lambda seed: bot_class(seed=seed)
    return lambda seed: bot_class()


def pickled_loader(name: str) -> bytes:
    """A function that returns the entrant in another process, pickled."""
    if not name.startswith("__main__:"):
        return bytes(cloudpickle.dumps(partial(load_entrant, name)))
    # Another process cannot import the running script or notebook, so the class itself travels.
    entrant = load_entrant(name)
    try:
        return bytes(cloudpickle.dumps(lambda: entrant))
    except Exception as error:
        raise ArenaError(
            f"Cannot copy “{name}” to another process ({error}). "
            "Move it to a module of its own, or play with time_limit=None."
        ) from error
