"""Why something about a rating is refused."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "no-rating": N_("You have no rating under these rules yet. Finish a rated game first."),
    "not-counted": N_("This game did not count for your rating."),
    "rated-position": N_("These are your tiles in a rated game. Ask again when it is over."),
}


class RatingRefusal(Refusal):
    messages = _MESSAGES
    statuses = {  # noqa: RUF012 - never changed
        403: ("rated-position",),
        404: ("not-counted",),
        409: ("no-rating",),
    }
