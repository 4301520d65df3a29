"""From a command to the changes that it makes: who may send it, and when it is stale."""

import hashlib
from collections.abc import Collection

from ..rules import IllegalMove, Match, Problem, shuffled
from ..rules.notation import write_rows
from ..store import record
from . import commands, seating
from .commands import Command
from .entries import Change, Note, Rematch
from .refusals import Refusal
from .state import TableState

_MoveCommand = (
    commands.LayCommand | commands.DrawCommand | commands.DiscardCommand | commands.PassCommand
)
_LobbyCommand = commands.ConfigureCommand | commands.SetSeatCommand | commands.StartCommand
_ABOUT_TILES = {"lay", "draw", "discard", "pass", "hint", "next_round"}
_ABOUT_SEATS = {"set_seat", "free_seat", "start"}


def decide(
    state: TableState, command: Command, player: str, seat: int | None, present: Collection[str]
) -> list[Change]:
    """`seat` is the one that the player looks at. The rules judge a move when it is applied."""
    setup = state.setup
    seating.held(setup, player)
    _require_fresh(state, command)
    if isinstance(command, _MoveCommand):
        # A shared device that reconnects looks at no seat, and may have a move to send again.
        return [_move(command, _acting(state, player, state.turn if seat is None else seat))]
    if isinstance(command, _LobbyCommand | commands.FreeSeatCommand) and player != setup.host:
        raise Refusal("host-only")
    if isinstance(command, _LobbyCommand) and state.match is not None:
        raise Refusal("started")
    match command:
        case commands.NextRoundCommand():
            return [record.DealStep(order=str(shuffled(running(state).rules)))]
        case commands.ResignCommand():
            return [record.ResignStep(seat=_acting(state, player, seat))]
        case commands.HintCommand():
            return [_hint(state, _acting(state, player, seat))]
        case commands.RematchCommand():
            if state.status != "finished":
                raise Refusal("not-finished")
            return [] if state.rematch else [Rematch(table_id=rematch_id(state.id))]
        case commands.MindCommand():
            running(state)
            return seating.mind(setup, command.seat, present)
        case commands.RenameCommand():
            return seating.rename(setup, player, command.seat, command.name)
        case commands.FreeSeatCommand():
            if state.match is not None:
                running(state)
            return seating.free(state, command.seat, present)
        case commands.ConfigureCommand():
            return [seating.arranged(setup.code, command.settings, setup.host, setup.seats)]
        case commands.SetSeatCommand():
            return seating.set_seat(setup, command.seat, command.occupant)
        case commands.StartCommand():
            return seating.start(setup)


def running(state: TableState) -> Match:
    """The match, which must have started and not ended."""
    if state.match is None:
        raise Refusal("not-started")
    if state.match.over:
        raise IllegalMove(Problem("match-over"))
    return state.match


def rematch_id(table_id: str) -> str:
    """The same in every process, so that two players who ask at once get one table."""
    return hashlib.sha256(table_id.encode()).hexdigest()[: len(table_id)]


def _require_fresh(state: TableState, command: Command) -> None:
    needed = (
        state.played
        if command.type in _ABOUT_TILES
        else state.seated
        if command.type in _ABOUT_SEATS
        else 0
    )
    if not needed <= command.revision <= state.revision:
        raise Refusal("stale")


def _acting(state: TableState, player: str, seat: int | None) -> int:
    running(state)
    if seat is None or seat not in state.setup.held_by(player):
        raise Refusal("not-your-seat")
    if state.resigned(seat):
        raise IllegalMove(Problem("already-resigned"))
    return seat


def _move(command: _MoveCommand, seat: int) -> record.Move:
    match command:
        case commands.LayCommand():
            return record.LayStep(seat=seat, table=write_rows(command.table))
        case commands.DrawCommand():
            return record.DrawStep(seat=seat, stack=command.stack)
        case commands.DiscardCommand():
            return record.DiscardStep(seat=seat, tile=command.tile)
        case commands.PassCommand():
            return record.PassStep(seat=seat)


def _hint(state: TableState, seat: int) -> Note:
    if not state.setup.hints:
        raise Refusal("no-hints")
    if state.turn != seat:
        raise IllegalMove(Problem("round-over" if state.turn is None else "not-your-turn"))
    return Note(type="hinted", seat=seat)
