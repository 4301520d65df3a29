"""One round: its state, and the step from one state to the next."""

import secrets
from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from .actions import Action, Discard, Draw, Lay, Pass
from .errors import N_, RulesError, wrong_type
from .melds import Meld, Table, judged_meld
from .options import MIN_SEATS, Rules, require_rules
from .position import Position
from .problems import IllegalMove, Problem
from .referee import check, difference, read_rows
from .shapes import meld_shapes
from .tiles import Tile, Tiles

RACK_SIZE = 14
STACK_SIZE = 7

Phase = Literal["play", "draw", "discard", "over"]
"""`play` starts a turn, and a draw or pass may skip it. `draw` and `discard` are compulsory."""

T = TypeVar("T")


def shuffled(rules: Rules, seed: int | str | None = None) -> Tiles:
    """The whole set in random order: from the operating system, unless a seed is given."""
    require_rules(rules)
    tiles = list(rules.tile_set())
    (secrets.SystemRandom() if seed is None else Random(seed)).shuffle(tiles)
    return Tiles(tiles)


def require_seats(rules: Rules, seats: int) -> None:
    """Raise `RulesError` unless the tile set suits this many players."""
    require_rules(rules)
    if not MIN_SEATS <= seats <= rules.max_seats:
        raise RulesError(
            N_("The set of {size} tiles is for 2 to {most} players, not {seats}."),
            size=rules.tiles,
            most=rules.max_seats,
            seats=seats,
        )


class Round(NamedTuple):
    """Everything about a round, secrets included. Players get a `SeatView` of it.

    A named tuple, because tournaments make millions and a frozen dataclass is far slower to copy.
    """

    rules: Rules
    racks: tuple[Tiles, ...]
    stacks: tuple[tuple[Tile, ...], ...]
    opened: tuple[bool, ...]
    turn: int
    phase: Phase = "play"
    table: Table = Table()
    discards: tuple[Tile, ...] = ()
    drawn: Tile | None = None
    """The tile just drawn, while its discard is due."""
    passes: int = 0

    @classmethod
    def deal(cls, rules: Rules, order: Sequence[Tile], seats: int, starter: int = 0) -> "Round":
        """Deal racks from the front of `order`, and stack the rest."""
        require_seats(rules, seats)
        if tuple(sorted(order)) != rules.tile_set():
            raise ValueError(f"A deal must hold each of the set's {rules.tiles} tiles once.")
        if not 0 <= starter < seats:
            raise ValueError(f"There is no seat {starter} to start.")
        dealt = seats * RACK_SIZE
        racks = (Tiles(sorted(order[i : i + RACK_SIZE])) for i in range(0, dealt, RACK_SIZE))
        stacks = (tuple(order[i : i + STACK_SIZE]) for i in range(dealt, len(order), STACK_SIZE))
        return cls(rules, tuple(racks), tuple(stacks), (False,) * seats, starter)

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def position(self, seat: int) -> Position:
        return Position(self.table, self.racks[seat], self.opened[seat])

    def apply(self, seat: int, action: Action) -> "Round":
        """The round after `seat` acts. Raises `IllegalMove`, with every problem, if it may not."""
        if isinstance(action, Lay):  # Judging would use up rows that come from an iterator.
            action = Lay(read_rows(action.table, self.rules))
        if problems := self._problems(seat, action):
            raise IllegalMove(*problems)
        return self.advance(action)

    def advance(self, action: Action) -> "Round":
        """The round after an action of the seat whose turn it is, with no questions asked.

        This is for actions that were judged when they were made, as those of a saved game were.
        """
        match action:
            case Discard():
                return self._discard(action.tile)
            case Draw():
                return self._draw(action.stack)
            case Lay():
                return self._lay(action.table)
            case Pass():
                return self._pass()

    def timeout_action(self) -> Action:
        """The next action of a turn that ran out of time. Repeat it until the turn passes on."""
        if self.drawn is not None:
            return Discard(self.drawn)
        return next((Draw(i) for i, stack in enumerate(self.stacks) if stack), Pass())

    def _next_turn(self, **changes: Any) -> "Round":
        """The round with these changes, at the start of the next seat's turn."""
        return self._replace(**changes, turn=(self.turn + 1) % len(self.racks), phase="play")

    def _problems(self, seat: int, action: Action) -> list[Problem]:
        if self.phase == "over":
            return [Problem("round-over")]
        if seat != self.turn:
            return [Problem("not-your-turn")]
        if isinstance(action, Discard):
            return self._discard_problems(action.tile)
        if self.phase == "discard":
            return [Problem("must-discard")]
        if isinstance(action, Draw):
            return self._draw_problems(action.stack)
        if self.phase == "draw":
            return [Problem("must-draw")]
        if isinstance(action, Lay):
            return check(self.position(seat), action.table, self.rules)
        if isinstance(action, Pass):
            return [Problem("must-draw")] if any(self.stacks) else []
        raise wrong_type("An action", "Lay(table), Draw(stack), Discard(tile) or Pass()", action)

    def _draw_problems(self, index: int) -> list[Problem]:
        if not isinstance(index, (int, Integral)):
            raise wrong_type("The stack", "an index into view.stack_sizes", index)
        has_tile = 0 <= index < len(self.stacks) and self.stacks[index]
        return [] if has_tile else [Problem("empty-stack")]

    def _discard_problems(self, tile: Tile) -> list[Problem]:
        if not isinstance(tile, Tile):
            raise wrong_type("The discard", "one tile of the rack", tile)
        if self.phase != "discard":
            return [Problem("no-discard-due")]
        if tile not in self.racks[self.turn]:
            return [Problem("not-your-tile", tiles=Tiles([tile]))]
        return []

    def _lay(self, after: Sequence[Sequence[Tile]]) -> "Round":
        shapes, rows = meld_shapes(self.rules), read_rows(after, self.rules)
        table = Table([r if isinstance(r, Meld) else judged_meld(bytes(r), shapes) for r in rows])
        rack = self.racks[self.turn].without(difference(self.table, table)[0])
        racks, opened = _put(self.racks, self.turn, rack), _put(self.opened, self.turn, True)
        if rack and not (self.rules.draw == "always" and any(self.stacks)):
            return self._next_turn(table=table, racks=racks, opened=opened, passes=0)
        phase: Phase = "draw" if rack else "over"
        return self._replace(table=table, racks=racks, opened=opened, passes=0, phase=phase)

    def _draw(self, index: int) -> "Round":
        tile = self.stacks[index][0]
        stacks = _put(self.stacks, index, self.stacks[index][1:])
        racks = _put(self.racks, self.turn, Tiles((*self.racks[self.turn], tile)))
        if self.rules.discard:
            return self._replace(racks=racks, stacks=stacks, phase="discard", drawn=tile)
        return self._next_turn(racks=racks, stacks=stacks)

    def _discard(self, tile: Tile) -> "Round":
        racks = _put(self.racks, self.turn, self.racks[self.turn].without([tile]))
        return self._next_turn(racks=racks, discards=(*self.discards, tile), drawn=None)

    def _pass(self) -> "Round":
        if self.passes + 1 == len(self.racks):
            return self._replace(passes=self.passes + 1, phase="over")
        return self._next_turn(passes=self.passes + 1)


def _put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
