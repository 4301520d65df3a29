"""A table at one revision, and what each entry of its log makes of it."""

from typing import NamedTuple

from ..rules import Match, RoundScore
from ..store import version1
from ..store.changes import Deal, MatchChange, Resignation, Start, advanced
from ..store.entries import (
    Awaited,
    Entry,
    Note,
    Rematch,
    Result,
    Setup,
    Status,
    Summary,
    Wake,
    changes_standings,
)
from .events import Event, Noted, ScoreLine, ScoreSheet, match_event, seat_events

# Bots move at once, but browsers play each turn out. That time is not the next player's.
BOT_TURN_MS = 3000
# A player's clock waits while they read the score sheet, but not for ever.
AWAITED_MS = 120_000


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
    awaited: tuple[int, ...] = ()
    """The seats whose players have not yet turned to this round."""
    rematch: str | None = None
    rack_owners: tuple[str | None, ...] = ()
    """The player to whom each rack of this round belongs, even if their seat has been freed."""
    shared_devices: frozenset[str] = frozenset()
    """The players who have held several seats in this round. Those people may all still look on."""
    past_members: frozenset[str] = frozenset()
    """Everybody who has had the table on their list."""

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
        delay_ms = AWAITED_MS if self.turn in self.awaited else self.bot_turns * BOT_TURN_MS
        return self.turn_began_ms + delay_ms + seconds * 1000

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
    events: list[Event]


def outcome(before: TableState, entry: Entry) -> Outcome:
    """What an entry leads to. It was judged and scored before it was saved, so here it is not."""
    # A finished game keeps the time at which it ended, whoever then leaves or asks for a rematch.
    at_ms = before.updated_ms if before.status == "finished" else entry.at_ms
    state = before._replace(revision=before.revision + 1, updated_ms=at_ms)
    events: list[Event] = []
    match entry.change:
        case Setup() as setup:
            if state.match:
                events += seat_events(state.revision, state.setup.seats, setup.seats)
            state = _reseated(state, setup)
        case Note(type=kind, seat=seat):
            events.append(Noted(type=kind, seat=seat, revision=state.revision))
            state = state._replace(timeouts=state.timeouts + (kind == "timed_out"))
        case Wake():
            state = state._replace(timeouts=0, turn_began_ms=entry.at_ms)
        case Awaited(seats=seats):
            if state.turn in state.awaited and state.turn not in seats:
                state = state._replace(turn_began_ms=entry.at_ms)
            state = state._replace(awaited=seats)
        case Rematch(table_id=table_id):
            state = state._replace(rematch=table_id)
        case change:
            match = advanced(state.match, change)
            events.append(match_event(state.revision, change, state.match, match))
            if isinstance(change, Start | Deal):
                if match.seats != len(state.setup.seats):
                    raise ValueError("The deal is for another number of seats.")
                nobody = (None,) * match.seats
                state = _with_owners(state._replace(rack_owners=nobody, shared_devices=frozenset()))
            state = _clocked(state, _scored(state, match, entry), change, entry)
    return Outcome(entry, state, events)


def _reseated(old: TableState, setup: Setup) -> TableState:
    state = old._replace(setup=setup, past_members=old.past_members.union(setup.members))
    before, after = (
        [(seat.kind, seat.player, seat.newcomer) for seat in each.seats]
        for each in (old.setup, setup)
    )
    if before != after:
        state = state._replace(seated=state.revision)
    if state.match:
        state = _with_owners(state)
    turn = state.turn
    if turn is not None and old.bot(turn) != state.bot(turn):
        state = state._replace(turn_began_ms=state.updated_ms, bot_turns=0)
    return state


def _with_owners(state: TableState) -> TableState:
    players = [seat.player for seat in state.setup.seats]
    return state._replace(
        rack_owners=tuple(a or b for a, b in zip(players, state.rack_owners, strict=True)),
        shared_devices=state.shared_devices | {p for p in players if p and players.count(p) > 1},
    )


def _scored(state: TableState, match: Match, entry: Entry) -> TableState:
    """With the match moved on, and the entry's result on the score sheet."""
    result = entry.result
    if result is None and changes_standings(state.match, match):
        if entry.version != 1:
            raise ValueError("The entry lacks its result.")
        result = version1.result(state.match, match)
    if result is None:
        return state._replace(match=match)
    if result.round:
        match = match.ended(RoundScore(**dict(result.round)))
    return state._replace(match=match, sheet=_sheet(match, result))


def _sheet(match: Match, result: Result) -> ScoreSheet:
    return ScoreSheet(
        rounds=[ScoreLine.model_validate(score, from_attributes=True) for score in match.scores],
        points=list(result.points),
        rounds_won=list(result.rounds_won),
        leaders=list(result.leaders),
    )


def _clocked(
    before: TableState, state: TableState, change: MatchChange, entry: Entry
) -> TableState:
    """With the counts that commands and the timer go by brought up to date."""
    if not isinstance(change, Resignation):
        timeouts = 0 if entry.command else state.timeouts
        state = state._replace(played=state.revision, timeouts=timeouts)
    if state.awaited:
        others = () if isinstance(change, Start | Deal) else {*state.awaited} - {change.seat}
        state = state._replace(awaited=tuple(sorted(others)))
    if state.turn != before.turn:
        by_bot = before.turn is not None and before.bot(before.turn)
        bot_turns = min(before.bot_turns + 1, len(state.setup.seats)) if by_bot else 0
        state = state._replace(turn_began_ms=entry.at_ms, bot_turns=bot_turns)
    return state
