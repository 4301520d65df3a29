"""Why something cannot be added to a record, or somebody cannot be invited."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "no-result": N_("This game is not in your record."),
    "no-companion": N_("You can invite only people you have played with. Send them the link."),
    "too-many-invitations": N_("This player has not yet answered your other invitations."),
    "no-such-day": N_("There is no daily puzzle of that date."),
}


class RecordRefusal(Refusal):
    messages = _MESSAGES
    statuses = {  # noqa: RUF012 - never changed
        404: ("no-result", "no-companion", "no-such-day"),
        429: ("too-many-invitations",),
    }
