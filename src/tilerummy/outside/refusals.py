"""Why an outside bot cannot be made, connected or challenged."""

from ..rules.errors import N_
from ..tables.refusals import Refusal

_MESSAGES = {
    "bad-bot-name": N_(
        "A bot's name has 2 to {most} letters, digits, spaces, dots or dashes, "
        "and begins with a letter or a digit."
    ),
    "bot-name-taken": N_("There is already a bot called “{name}”. Choose another name."),
    "too-many-bots": N_("A profile may have up to {most} bots. Remove one first."),
    "not-my-bot": N_("You have no such bot. It may have been removed."),
    "old-token": N_("That token has been replaced already. Reload the page."),
    "bad-token": N_(
        "This token is wrong, or has been replaced or revoked. "
        "The bot's owner can make a new one on their profile page."
    ),
    "replaced": N_("Another program has connected with this bot's token."),
    "no-bot": N_("There is no bot called “{name}”."),
    "own-challenge": N_("A bot cannot challenge itself."),
    "bot-offline": N_("{name} is not connected now."),
    "bot-busy": N_("{name} is playing as many games as it can. Try again soon."),
    "already-challenged": N_("You have challenged {name} already. Finish that game first."),
    "bot-declined": N_("{name} has declined this challenge."),
    "bot-silent": N_("{name} did not answer. Try again later."),
    "no-offer": N_("This challenge is no longer open."),
}


class BotRefusal(Refusal):
    messages = _MESSAGES
    statuses = {  # noqa: RUF012 - never changed
        404: ("not-my-bot", "no-bot"),
        409: (
            *("bot-name-taken", "too-many-bots", "old-token"),
            *("bot-offline", "bot-busy", "bot-declined", "bot-silent", "already-challenged"),
        ),
    }
