"""Why somebody may not come in."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "banned": N_("The administrator has banned you from this site."),
    "banned-profile": N_(
        "That profile is banned from this site. To download or delete its data, "
        "sign in from a browser that has no games."
    ),
    "members-only": N_("This site is for its members only. Ask a member for the link to join."),
    "wrong-door-code": N_("This link is wrong, or has been replaced. Ask for a new one."),
    "removed-member": N_("The administrator has ended your membership. Ask them for a new link."),
}


class AccessRefusal(Refusal):
    messages = _MESSAGES
    statuses = {  # noqa: RUF012 - never changed
        403: ("banned", "banned-profile", "members-only", "removed-member"),
        404: ("wrong-door-code",),
    }
