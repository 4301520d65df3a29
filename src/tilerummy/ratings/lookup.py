"""Reading players' ratings."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from ..bots import LEVELS, RATINGS, Level
from ..records.suggestion import suggested_levels
from ..store.schema.ratings import ratings


class Rating(NamedTuple):
    rating: int
    deviation: float
    games: int
    played_ms: int
    settled: bool
    """Until then it is provisional."""
    listed: bool
    """Whether its player has chosen to be on the leaderboard."""


def ratings_of(connection: Connection, players: Collection[str], preset: str) -> dict[str, Rating]:
    """Those who have played no rated game under this preset are left out."""
    query = select(ratings.c.player, *ratings.c[Rating._fields]).where(
        ratings.c.player.in_(players), ratings.c.preset == preset
    )
    return {player: Rating(*rest) for player, *rest in connection.execute(query)}


def rating_of(connection: Connection, player: str, preset: str) -> Rating | None:
    return ratings_of(connection, [player], preset).get(player)


def nearest_level(preset: str, rating: float) -> Level:
    return min(LEVELS, key=lambda level: abs(RATINGS[preset][level] - rating))


def level_for(connection: Connection, player: str, preset: str) -> Level:
    """A bot of the player's strength: by their rating, or else by their unrated games."""
    if found := rating_of(connection, player, preset):
        return nearest_level(preset, found.rating)
    return suggested_levels(connection, player)[preset]
