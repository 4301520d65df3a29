"""Why a table refuses something, apart from the rules of the game."""

from collections.abc import Mapping
from types import MappingProxyType

from ..rules import InputError
from ..rules.errors import N_

_MESSAGES = {
    "no-table": N_("There is no such table. It may have been removed."),
    "damaged": N_(
        "This game's saved record is damaged, so it cannot be opened. Your other games are safe."
    ),
    "presence-unknown": N_("The server cannot tell yet who is at the table. Try again."),
    "no-invitation": N_("No table has this code. Check it and try again."),
    "table-full": N_("Every seat at this table is taken."),
    "link-used": N_("This link is used, replaced or expired. Make a new one on your other device."),
    "no-seat": N_("You have no seat at this table."),
    "not-your-seat": N_("That is not your seat."),
    "bad-seat": N_("That cannot be done with this seat."),
    "host-only": N_("Only the host can do that."),
    "host-seat": N_("The host needs a seat at the table."),
    "not-started": N_("The game has not started yet."),
    "started": N_("The game has already started."),
    "not-finished": N_("The match is not over yet."),
    "player-present": N_("That player is still at the table."),
    "too-soon": N_("That player still has time. Wait a little longer."),
    "two-clocks": N_("A table has either a turn timer or days for a turn. Choose one of them."),
    "no-chat": N_("Only those seated at this table can talk here."),
    "bad-line": N_("A message needs some text, of up to {most} characters."),
    "only-reactions": N_("At a table among strangers there are reactions, but no chat."),
    "among-strangers": N_("Others have sat down at this open table, so that can no longer change."),
    "fixed-name": N_("A name cannot change at a table that the club shows."),
    "one-seat-each": N_("At a table among strangers, each player needs a device of their own."),
    "short-clock": N_("At a table among strangers, a turn needs at least {least} seconds."),
    "not-paired": N_("Only the server makes a paired table. Use quick pairing for one."),
    "no-minding": N_("No bot plays for a person at this table. Whoever walks out loses."),
    "no-rematch": N_("There can be no rematch at this table. Look for a new opponent."),
    "no-hints": N_("Hints are off at this table."),
    "stale": N_("The table has just changed. Have a look and try again."),
    "not-saved": N_("The server cannot reach its saved games, so nothing changed. Try again."),
    "too-many-changes": N_("This table has been changed too often. You can still play on."),
    "too-many-sockets": N_("Too many connections are open. Close a tab, or try again later."),
}


class Refusal(InputError):
    """A request that changes nothing. `words.error_message` puts it into the player's language."""

    messages: Mapping[str, str] = _MESSAGES
    statuses: Mapping[int, tuple[str, ...]] = MappingProxyType({})
    """HTTP statuses, for a subclass whose codes `web.guard.refusals` does not list."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(self.messages[code], **values)
        self.code = code
