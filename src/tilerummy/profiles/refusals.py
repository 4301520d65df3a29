"""Why a profile cannot be reached or changed."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "wrong-code": N_("This code is wrong, or has been used or replaced. Check it and try again."),
    "expired-code": N_("This code has expired. Make a new one on your other device."),
    "unknown-passkey": N_("No profile here has this passkey. It may have been removed."),
    "bad-passkey": N_("The passkey could not be checked. Try again."),
    "no-passkeys": N_("Passkeys need a site with https and a name."),
    "too-many-passkeys": N_("A profile may have up to {most} passkeys. Remove one first."),
    "signed-out": N_("This device has been signed out."),
    "signed-in": N_("This device has been signed in to a profile."),
}


class ProfileRefusal(Refusal):
    messages = _MESSAGES
    statuses = {  # noqa: RUF012 - never changed
        404: ("wrong-code", "expired-code", "unknown-passkey"),
        409: ("no-passkeys", "too-many-passkeys"),
    }
