"""The bodies of the routes for ratings and the leaderboards.

GET    /api/ratings                  -> MyRatings
GET    /api/results/{id}/rating      -> RatingChange, of that match of mine
GET    /api/tables/{id}/ratings      -> SeatRatings. For anybody among strangers, and for the
                                        players of a private rated table
GET    /api/leaderboards/{preset}    -> Leaderboard. With ?outside=true, that of the outside bots
PUT    /api/leaderboards/{preset}/me Listing -> Leaderboard. Put me on it, or take me off
"""

from ...rules.options import Preset
from ...tables.commands import Input
from ...tables.events import Output
from .record import SuggestedLevels


class MyRating(Output):
    preset: Preset
    rating: int
    provisional: bool
    games: int
    listed: bool
    """Whether I have chosen to be on this preset's leaderboard."""


class RatingGraph(MyRating):
    history: list[int]
    """The rating before the first of my latest games, and then after each."""
    since_ms: int
    """When that first game ended."""


class MyRatings(Output):
    ratings: list[RatingGraph]
    """For each preset under which I have finished a rated game."""
    opponents: SuggestedLevels
    """The bots to meet in a rated game."""


class RatingChange(Output):
    rating: int
    """After the match."""
    change: int
    provisional: bool


class SeatRating(Output):
    rating: int
    provisional: bool


class SeatRatings(Output):
    seats: list[SeatRating | None]
    """Under the table's preset. Null for a player who has none, a built-in bot and a free seat."""


class LeaderboardLine(Output):
    place: int
    """From 1. Equal ratings share one."""
    name: str
    """May be empty."""
    picture: str
    owner: str | None
    """For an outside bot, its owner's name."""
    rating: int
    games: int
    mine: bool
    """Whether it is me, or a bot of mine."""


class MyStanding(MyRating):
    active: bool
    """Whether my latest rated game is recent enough for the leaderboard."""
    place: int | None
    """Where I am, or would be if I were listed. Null unless the rating is settled and active."""


class Leaderboard(Output):
    lines: list[LeaderboardLine]
    """The best, from the top."""
    whole: bool
    """Whether nobody is left out below them."""
    me: MyStanding | None
    """Null if I have no rating, and on the outside bots' leaderboard."""
    has_outside_bots: bool
    """Whether their leaderboard for this preset has anybody on it."""
    active_days: int


class Listing(Input):
    listed: bool
