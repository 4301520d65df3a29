"""Tile Rummy as a PettingZoo environment, for training agents. Needs the `env` extra."""

from ..extras import needs_extra

with needs_extra("env"):
    from .aec import TileRummyEnv, env
from .actions import ACTION_COUNT, DISCARD, DRAW, LAY, PICK, TAKE

__all__ = ["ACTION_COUNT", "DISCARD", "DRAW", "LAY", "PICK", "TAKE", "TileRummyEnv", "env"]
