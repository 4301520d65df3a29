"""What a notification says. It is made of names, the round's number and who won: never a tile."""

from collections.abc import Iterable
from typing import NamedTuple

from ..store.outbox import Alert
from ..tables.state import TableState
from ..words import Words, words


class Message(NamedTuple):
    """As static/service-worker.js reads it."""

    title: str
    body: str
    language: str
    path: str
    """The page that a tap opens: the table, or the home page, where invitations are."""
    table: str
    """A table has one notification, which each message about it replaces."""
    id: str
    """The same if the message is sent again, so that the device does not ring twice."""
    waiting: int
    """How many games wait for the player, for the badge on the app's icon."""


def message(alert: Alert, state: TableState, language: str, waiting: int, now_ms: int) -> Message:
    table = (alert.kind == "rematch" and state.rematch) or state.id
    return Message(
        title=_title(alert, state, words(language), now_ms),
        body="\n".join(_body(alert, state, words(language))),
        language=language,
        path="/" if alert.kind == "invitation" else f"/t/{table}",
        table=table,
        id=f"{alert.kind}/{alert.occasion}",
        waiting=waiting,
    )


def _title(alert: Alert, state: TableState, catalogue: Words, now_ms: int) -> str:
    _ = catalogue.gettext
    winners = {state.setup.seats[seat].player for seat in _winners(alert, state)}
    match alert.kind:
        case "turn":
            return _("Your turn")
        case "reminder":
            return _time_left(alert.expires_ms - now_ms, catalogue)
        case "invitation":
            return _("You are invited to a game")
        case "rematch":
            return _("A rematch?")
        case "full":
            return _("Everybody is here. Start the game")
        case "started":
            return _("The game has started")
        case "round":
            return _("You win the round!") if winners == {alert.player} else _("The round is over")
        case "match":
            return _("You win!") if winners == {alert.player} else _("The game is over")


def _body(alert: Alert, state: TableState, catalogue: Words) -> Iterable[str]:
    """Names stand after a colon, since in a Greek sentence each would need its article and case."""
    _, seats = catalogue.gettext, state.setup.seats
    winners = _winners(alert, state)
    if any(seats[seat].player != alert.player for seat in winners):
        line = _("A tie: {names}") if len(winners) > 1 else _("First place: {names}")
        yield line.format(names=_names(state, winners, catalogue))
    others = [n for n, seat in enumerate(seats) if seat.player not in (None, alert.player)]
    if others:
        yield _("At the table: {names}").format(names=_names(state, others, catalogue))
    rounds = state.setup.settings.rounds
    if state.match and rounds > 1 and alert.kind in ("turn", "reminder", "round"):
        number = alert.occasion if alert.kind == "round" else state.match.round_number
        target = state.match.rules.target
        line = _("Round {number} · to {target}") if target else _("Round {number} of {rounds}")
        yield line.format(number=number, rounds=rounds, target=target)


def _winners(alert: Alert, state: TableState) -> list[int]:
    if state.sheet is None or alert.kind not in ("round", "match"):
        return []
    return [*(state.sheet.leaders if alert.kind == "match" else state.sheet.rounds[-1].winners)]


def _names(state: TableState, numbers: Iterable[int], catalogue: Words) -> str:
    _ = catalogue.gettext

    def name(number: int) -> str:
        seat = state.setup.seats[number]
        if seat.outside:
            return _("{name} (bot)").format(name=seat.name)
        nameless = _("Player {number}").format(number=number + 1) if seat.player else _("Bot")
        return seat.name or nameless

    return ", ".join(map(name, numbers))


def _time_left(ms: int, catalogue: Words) -> str:
    ngettext, minutes = catalogue.ngettext, round(ms / 60_000)
    if ms < 55_000:
        return catalogue.gettext("Less than a minute left to play")
    if minutes < 60:
        count = minutes
        line = ngettext("{count} minute left to play", "{count} minutes left to play", count)
    else:
        count = round(minutes / 60)
        line = ngettext("{count} hour left to play", "{count} hours left to play", count)
    return line.format(count=count)
