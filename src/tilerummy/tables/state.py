"""A table at one revision, and the pure step from one entry of its log to the next."""

from collections.abc import Iterable
from typing import NamedTuple

from ..rules import Match
from ..rules.referee import difference
from ..rules.tiles import names
from ..store import record
from .entries import Entry, Note, Rematch, Setup, Status, Summary, Wake
from .events import Dealt, Discarded, Drew, Event, Laid, Noted, ScoreLine, ScoreSheet

# Bots move at once, but browsers play each turn out. That time is not the next player's.
BOT_TURN_MS = 3000


class TableState(NamedTuple):
    id: str
    setup: Setup
    revision: int = 0
    updated_ms: int = 0
    match: Match | None = None
    sheet: ScoreSheet | None = None
    played: int = 0
    """The revision at which a tile last moved."""
    seated: int = 0
    """The revision at which a seat last changed hands."""
    turn_began_ms: int = 0
    bot_turns: int = 0
    """How many turns in a row before this one were bots'."""
    timeouts: int = 0
    """How many turns have run out since a person last moved."""
    rematch: str | None = None

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "finished" if self.match.over else "playing"

    @property
    def turn(self) -> int | None:
        """The seat to act, if a round is running."""
        return None if self.match is None or self.match.round.over else self.match.round.turn

    def resigned(self, seat: int) -> bool:
        return self.match is not None and seat in self.match.resigned

    def bot(self, seat: int) -> str | None:
        """The level of the bot that plays a seat, for itself or for a person."""
        held = self.setup.seats[seat]
        return held.level or ("normal" if held.minded or self.resigned(seat) else None)

    @property
    def resting(self) -> bool:
        """Everybody in a row ran out of time, so the timer waits rather than end the game alone."""
        if not self.timeouts:
            return False
        return self.timeouts >= sum(not self.bot(seat) for seat in range(len(self.setup.seats)))

    @property
    def deadline_ms(self) -> int | None:
        seconds = self.setup.settings.turn_seconds
        if seconds is None or self.turn is None or self.bot(self.turn) or self.resting:
            return None
        return self.turn_began_ms + self.bot_turns * BOT_TURN_MS + seconds * 1000

    @property
    def due_ms(self) -> int | None:
        """When the server must next act, for a bot or for the timer."""
        if self.turn is not None and self.bot(self.turn):
            return self.updated_ms
        return self.deadline_ms

    @property
    def summary(self) -> Summary:
        return Summary(
            id=self.id,
            setup=self.setup,
            status=self.status,
            round=self.match.round_number if self.match else 0,
            rounds_finished=len(self.match.scores) if self.match else 0,
            turn=self.turn,
            winners=self.sheet.leaders if self.sheet and self.status == "finished" else [],
            updated_ms=self.updated_ms,
        )


class Outcome(NamedTuple):
    entry: Entry
    state: TableState
    event: Event | None


def outcomes(state: TableState, entries: Iterable[Entry]) -> list[Outcome]:
    """What each entry in turn leads to. Raises `IllegalMove` if the rules refuse one."""
    found = []
    for entry in entries:
        state, event = _after(state, entry)
        found.append(Outcome(entry, state, event))
    return found


def _after(state: TableState, entry: Entry) -> tuple[TableState, Event | None]:
    state = state._replace(revision=state.revision + 1, updated_ms=entry.at_ms)
    match entry.change:
        case Setup() as setup:
            return _reseated(state, setup), None
        case Note(type=kind, seat=seat):
            state = state._replace(timeouts=state.timeouts + (kind == "timed_out"))
            return state, Noted(type=kind, seat=seat, revision=state.revision)
        case Wake():
            return state._replace(timeouts=0, turn_began_ms=entry.at_ms), None
        case Rematch(table_id=table_id):
            return state._replace(rematch=table_id), None
        case step:
            match = record.advance(state.match, step)
            return _played(state, match, entry), _event(state, step, match)


def _reseated(state: TableState, setup: Setup) -> TableState:
    old, state = state, state._replace(setup=setup)
    before, after = ([(s.kind, s.player) for s in each.seats] for each in (old.setup, setup))
    if before != after:
        state = state._replace(seated=state.revision)
    turn = state.turn
    if turn is not None and old.bot(turn) != state.bot(turn):
        state = state._replace(turn_began_ms=state.updated_ms, bot_turns=0)
    return state


def _played(before: TableState, match: Match, entry: Entry) -> TableState:
    state = before._replace(match=match)
    if entry.change.type != "resign":
        state = state._replace(
            played=state.revision, timeouts=0 if entry.command else state.timeouts
        )
    if state.turn != before.turn:
        by_bot = before.turn is not None and before.bot(before.turn)
        bot_turns = min(before.bot_turns + 1, match.seats) if by_bot else 0
        state = state._replace(turn_began_ms=entry.at_ms, bot_turns=bot_turns)
    # The sheet grows with the match, so it is made only when it may have changed.
    if before.match is None or match.round.over or entry.change.type == "resign":
        state = state._replace(sheet=_sheet(match))
    return state


def _sheet(match: Match) -> ScoreSheet:
    standings = match.standings
    return ScoreSheet(
        rounds=[ScoreLine.model_validate(score, from_attributes=True) for score in match.scores],
        points=list(standings.points),
        rounds_won=list(standings.rounds_won),
        leaders=list(standings.leaders),
    )


def _event(before: TableState, step: record.Step, match: Match) -> Event:
    revision = before.revision
    match step:
        case record.StartStep() | record.DealStep():
            return Dealt(revision=revision, seat=match.starter, round=match.round_number)
        case record.LayStep(seat=seat):
            table = match.round.table
            old = before.match.round.table if before.match else ()
            laid = names(difference(old, table)[0])
            return Laid(revision=revision, seat=seat, tiles=laid, table=[*map(names, table)])
        case record.DrawStep(seat=seat, stack=stack):
            return Drew(revision=revision, seat=seat, stack=stack)
        case record.DiscardStep(seat=seat, tile=tile):
            return Discarded(revision=revision, seat=seat, tile=tile)
        case record.PassStep(seat=seat):
            return Noted(type="passed", revision=revision, seat=seat)
        case record.ResignStep(seat=seat):
            return Noted(type="resigned", revision=revision, seat=seat)
