"""A play as steps that a person can follow with real tiles."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ..rules import GREEK, JOKER, IllegalMove, Meld, Position, Rules, Table, Tiles, check, read_meld
from ..rules.notation import parse_rows
from ..rules.position import require_position
from ..rules.referee import Rows, read_rows
from ..rules.tiles import HIGHEST
from .origins import Piece, pieces

StepKind = Literal["lay", "add", "take", "move", "swap", "shift"]


class Move(NamedTuple):
    """Tiles that go from one place to another."""

    tiles: Tiles
    source: int | None
    """Their row in the table before the step, or None for the rack."""
    target: int
    """Their row in the table after the step."""
    out_of: Tiles
    """The row that they leave, as it lay before the step. Empty for the rack."""
    onto: Tiles
    """The row that they join, likewise. Empty if it is new."""


@dataclass(frozen=True, slots=True)
class Step:
    """One thing to do.

    | Kind | `moves` |
    |---|---|
    | `lay` | from the rack to a new row |
    | `add` | from the rack to a row |
    | `take` | from a row to a new one |
    | `move` | from a row to another |
    | `swap` | from the rack to a row, and a joker from that row to another, new or not |
    | `shift` | jokers within their row |
    """

    kind: StepKind
    moves: tuple[Move, ...]
    table: tuple[Tiles, ...]
    """The rows afterwards. Until the last step, some may not be melds."""


def steps(position: Position, after: str | Rows, rules: Rules = GREEK) -> list[Step]:
    """The steps from the position's table to the melds of `after`.

    `rules` says only which melds exist. Raises `IllegalMove` if even a player who has opened, and
    may rearrange freely, could not make that play.
    """
    require_position(position, rules)
    rows = read_rows(parse_rows(after) if isinstance(after, str) else after, rules, position.table)
    if problems := check(replace(position, opened=True), rows, replace(rules, rearrange="free")):
        raise IllegalMove(*problems)
    return _Walk(position, Table(row for row in rows if isinstance(row, Meld)), rules).run()


class _Walk:
    """The table as it changes. Each row has a lasting slot, which may be empty."""

    def __init__(self, position: Position, after: Table, rules: Rules) -> None:
        self.after, self.rules = after, rules
        self.rows: list[Tiles] = list(position.table)
        self.slots: dict[int, int] = {}  # By place in `after`.
        self.to_do: list[Piece] = []
        self.done: list[Step] = []
        for piece in pieces(position, after):
            taken = piece.new in self.slots or piece.old in self.slots.values()
            if piece.old is None or taken or set(piece.tiles) == {JOKER}:
                self.to_do.append(piece)
            else:
                self.slots[piece.new] = piece.old  # It stays where it is.
        self.latest = -1

    def run(self) -> list[Step]:
        while self.to_do:
            piece = min(filter(self._is_ready, self.to_do), key=self._awkwardness)
            if joker := self._freed_joker(piece):
                self._do("swap", piece, joker)
            elif piece.new in self.slots:
                self._do("add" if piece.old is None else "move", piece)
            else:
                self._do("lay" if piece.old is None else "take", piece)
        for new, slot in self.slots.items():
            meld = self._meld(self.rows[slot])
            if meld is None or meld != self.rows[slot] or meld.key != self.after[new].key:
                jokers = Tiles(tile for tile in self.after[new] if tile == JOKER)
                self._do("shift", Piece(jokers, slot, new))
        return self.done

    def _is_ready(self, piece: Piece) -> bool:
        """A new meld begins with its table tiles, so that no rack tile lies about alone."""
        others = (other for other in self.to_do if other.new == piece.new and other is not piece)
        return piece.old is not None or piece.new in self.slots or not any(others)

    def _awkwardness(self, piece: Piece) -> tuple[bool, bool, int, bool, bool]:
        """Melds from the rack come first. After those, it is worst to mix the tiles of two melds
        in one broken row, then to leave more rows broken, then to turn to another meld."""
        target, source = self._row(self.slots.get(piece.new)), self._row(piece.old)
        joined, left = Tiles(target + piece.tiles), source.without(piece.tiles)
        broken = self._broken(joined, left) - self._broken(target, source)
        mixed = bool(self._broken(joined) and joined.without(self.after[piece.new]))
        if self._freed_joker(piece):
            broken, mixed = 0, False
        return bool(source or target), mixed, broken, piece.new != self.latest, bool(source)

    def _freed_joker(self, piece: Piece) -> Piece | None:
        """The joker that is due to leave a meld, if these rack tiles take its place."""
        slot = self.slots.get(piece.new)
        meld = None if slot is None or piece.old is not None else self._meld(self.rows[slot])
        if meld and meld.stands_for.intersection(piece.tiles):
            return next((p for p in self.to_do if p.old == slot and p.tiles == (JOKER,)), None)
        return None

    def _do(self, kind: StepKind, *moving: Piece) -> None:
        sources = [None if piece.old is None else self._place(piece.old) for piece in moving]
        out_of = [self._row(piece.old) for piece in moving]
        onto = [self._row(self.slots.get(piece.new)) for piece in moving]
        self.to_do = [piece for piece in self.to_do if not any(piece is p for p in moving)]
        for piece in moving:
            if piece.old is not None:
                self.rows[piece.old] = self._without(piece)
        for piece in moving:
            slot = self.slots.setdefault(piece.new, len(self.rows))
            if slot == len(self.rows):
                self.rows.append(Tiles())
            self.rows[slot] = self._arranged(Tiles(self.rows[slot] + piece.tiles), piece.new)
            self.latest = piece.new
        targets = [self._place(self.slots[piece.new]) for piece in moving]
        moves = map(Move, (piece.tiles for piece in moving), sources, targets, out_of, onto)
        self.done.append(Step(kind, tuple(moves), tuple(filter(None, self.rows))))

    def _without(self, piece: Piece) -> Tiles:
        """A row less a piece. Of several jokers, those go whose going leaves a meld in order."""
        assert piece.old is not None
        row = self.rows[piece.old]
        from_the_end = Tiles(Tiles(row[::-1]).without(piece.tiles)[::-1])
        in_order = self._meld(from_the_end) == from_the_end
        return from_the_end if in_order else row.without(piece.tiles)

    def _place(self, slot: int) -> int:
        return sum(map(bool, self.rows[:slot]))

    def _row(self, slot: int | None) -> Tiles:
        return Tiles() if slot is None else self.rows[slot]

    def _meld(self, row: Tiles) -> Meld | None:
        return row if isinstance(row, Meld) else read_meld(row, self.rules)

    def _broken(self, *rows: Tiles) -> int:
        return sum(self._meld(row) is None for row in rows if row)

    def _arranged(self, row: Tiles, new: int) -> Tiles:
        """A row in the order of the meld that it is becoming, or else in the most natural one."""
        goal = self.after[new]
        if not row.without(goal):
            return goal if len(row) == len(goal) else goal.without(goal.without(row))
        return self._meld(row) or Tiles(sorted(row, key=lambda tile: tile.number or HIGHEST + 1))
