"""Computer players. Each chooses from its seat's view alone. Importing this loads no Numba."""

from pkgutil import resolve_name
from typing import Literal, get_args

from ..rules import PRESETS, Round, shuffled, view
from .base import Bot, Player

__all__ = ["BUILT_IN", "LEVELS", "Bot", "Level", "Player", "make_bot", "warm_up"]

Level = Literal["easy", "normal", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""The opponents offered to people, weakest first."""

BUILT_IN = {
    "easy": "easy:Easy",
    "normal": "greedy:Normal",
    "hard": "expert.player:Hard",
    "expert": "expert.player:Expert",
    "baseline": "greedy:Baseline",
    "hoarder": "greedy:Hoarder",
    "miser": "greedy:Miser",
}


def make_bot(name: str, seed: int | str = 0) -> Bot:
    """A built-in bot. Given the same seed and view, it always takes the same action."""
    if name not in BUILT_IN:
        raise ValueError(f"There is no bot called {name!r}. Choose from: {', '.join(BUILT_IN)}.")
    bot: Bot = resolve_name(f"{__name__}.{BUILT_IN[name]}")(seed)
    return bot


def warm_up() -> None:
    """Compile or load everything that the bots need, so that no turn has to wait for it."""
    expert = make_bot("expert")
    for rules in PRESETS.values():
        state = Round.deal(rules, shuffled(rules, 0), seats=2)
        while not state.over:
            state = state.apply(state.turn, expert.act(view(state, state.turn)))
