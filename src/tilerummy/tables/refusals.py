"""Why the server refuses something, apart from the rules of the game."""

from ..rules import InputError
from ..rules.errors import N_

MESSAGES = {
    "no-table": N_("There is no such table. It may have been removed."),
    "damaged": N_(
        "This game's saved record is damaged, so it cannot be opened. Your other games are safe."
    ),
    "presence-unknown": N_("The server cannot tell yet who is at the table. Try again."),
    "no-cookie": N_("A seat needs a cookie. Allow cookies for this site, and reload the page."),
    "wrong-method": N_("This address does not take a {method} request."),
    "no-route": N_("There is nothing at this address."),
    "no-invitation": N_("No table has this code. Check it and try again."),
    "table-full": N_("Every seat at this table is taken."),
    "link-used": N_("This link has been used or replaced. Make a new one on your other device."),
    "no-seat": N_("You have no seat at this table."),
    "not-your-seat": N_("That is not your seat."),
    "bad-seat": N_("That cannot be done with this seat."),
    "host-only": N_("Only the host can do that."),
    "host-seat": N_("The host needs a seat at the table."),
    "not-started": N_("The game has not started yet."),
    "started": N_("The game has already started."),
    "not-finished": N_("The match is not over yet."),
    "player-present": N_("That player is still at the table."),
    "no-hints": N_("Hints are off at this table."),
    "stale": N_("The table has just changed. Have a look and try again."),
    "not-saved": N_("The server cannot reach its saved games, so nothing changed. Try again."),
    "server-fault": N_("Something went wrong on the server. Your game is safe."),
    "malformed": N_("The server cannot read this message: {detail}"),
    "bad-name": N_("A name may have up to {most} characters, on one line."),
    "too-large": N_("This message is over the limit of {most} bytes."),
    "too-slow": N_("The request took too long to arrive. Try again."),
    "too-deep": N_("This message is nested more than {most} levels deep."),
    "too-fast": N_("Too many requests. Wait a moment and try again."),
    "too-many-guesses": N_("Too many wrong codes. Wait a minute and try again."),
    "too-many-tables": N_("Too many new tables. Wait a minute and try again."),
    "too-many-changes": N_("This table has been changed too often. You can still play on."),
    "too-many-sockets": N_("Too many connections are open. Close a tab, or try again later."),
    "wrong-host": N_("This server does not answer to that name. Its host can set --public-url."),
    "wrong-origin": N_("A page of another site may not use this server."),
    "this-computer-only": N_("This can be switched only on the computer that runs the game."),
    "no-network": N_("This computer is not on a home network. Connect to Wi-Fi and try again."),
    "port-taken": N_("Another program is using port {port} on this network."),
}


class Refusal(InputError):
    """A request that changes nothing. `words.error_message` puts it into the player's language."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(MESSAGES[code], **values)
        self.code = code
