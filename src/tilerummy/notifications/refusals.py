"""Why a subscription is not accepted."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "unknown-push-service": N_("This server cannot send notifications to this browser."),
    "bad-push-keys": N_("The browser's keys for notifications cannot be read."),
}


class PushRefusal(Refusal):
    messages = _MESSAGES
