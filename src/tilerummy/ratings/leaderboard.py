"""The leaderboards: under each preset, one of the people who choose it, and one of outside bots."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, exists, func, select

from ..store.schema.admin import bans, not_banned
from ..store.schema.outside_bots import outside_bots
from ..store.schema.ratings import ON_A_LEADERBOARD, ratings
from ..tables.state import DAY_MS

SHOWN = 50
ACTIVE_DAYS = 90
"""A rating leaves the leaderboard after so long without a game, and returns with the next."""


class Line(NamedTuple):
    place: int
    """From 1. Equal ratings share one."""
    player: str
    rating: int
    games: int


def active_since(now_ms: int) -> int:
    return now_ms - ACTIVE_DAYS * DAY_MS


def top(
    connection: Connection, preset: str, outside: bool, now_ms: int, most: int = SHOWN
) -> list[Line]:
    owned = outside_bots.c.bot == ratings.c.player
    welcome = exists().where(owned, not_banned(outside_bots.c.owner)) if outside else True
    query = (
        select(*ratings.c["player", "rating", "games"])
        .where(_standing(preset, outside, now_ms), and_(not_banned(ratings.c.player), welcome))
        .order_by(ratings.c.rating.desc(), ratings.c.played_ms.desc())
    )
    rows = connection.execute(query.limit(most)).all()
    figures = [row.rating for row in rows]
    return [Line(figures.index(row.rating) + 1, *row) for row in rows]


def place_of(connection: Connection, preset: str, rating: int, now_ms: int) -> int:
    """The place that a person with this rating has, or would have."""
    ahead = _standing(preset, False, now_ms) & (ratings.c.rating > rating)
    everybody = connection.scalar(select(func.count()).where(ahead)) or 0
    # The few who are banned are counted apart, so that the many are counted in the index alone.
    is_ahead = select(ahead).where(ratings.c.player == bans.c.player, ratings.c.preset == preset)
    banned = select(func.count()).select_from(bans).where(is_ahead.scalar_subquery())
    return 1 + everybody - (connection.scalar(banned) or 0)


def choose(connection: Connection, player: str, preset: str, listed: bool) -> bool:
    """Put a player on a leaderboard, or take them off. False if they have no rating for it."""
    mine = ratings.update().filter_by(player=player, preset=preset)
    return connection.execute(mine.values(listed=listed)).rowcount == 1


def _standing(preset: str, outside: bool, now_ms: int) -> ColumnElement[bool]:
    return and_(
        ON_A_LEADERBOARD,
        ratings.c.outside == outside,
        ratings.c.preset == preset,
        ratings.c.played_ms >= active_since(now_ms),
    )
