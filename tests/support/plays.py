"""Contrived plays for the referee: the same tiles, cut into melds in two different ways."""

from dataclasses import asdict, dataclass, replace
from itertools import chain

from tilerummy import GREEK, Position
from tilerummy.rules import JOKER, Rules, Table, Tile, Tiles, read_meld
from tilerummy.rules.notation import MAX_TILES, write_rows
from tilerummy.rules.shapes import meld_shapes
from tilerummy.rules.tiles import FACES


@dataclass(frozen=True)
class Shape:
    """What a play's melds are drawn from. Narrow ranges make them compete for the same tiles."""

    colours: int
    highest: int
    groups: float
    jokers: float
    old_lengths: tuple[int, int]
    new_lengths: tuple[int, int]


@dataclass(frozen=True)
class Play:
    position: Position
    after: list[Tiles]
    rules: Rules
    shape: Shape

    def case(self):
        """As a line of tests/cases."""
        greek = asdict(GREEK)
        return {
            "options": {k: v for k, v in asdict(self.rules).items() if v != greek[k]},
            "table": str(self.position.table),
            "rack": str(self.position.rack),
            "opened": self.position.opened,
            "after": write_rows(self.after),
        }


def read_case(case):
    """The arguments of `check`, from what `Play.case` wrote."""
    rules = Rules(**case["options"])
    return Position.parse(case["table"], case["rack"], case["opened"], rules), case["after"], rules


def random_play(rng, faults, opened, options, highest=13):
    """With `faults` it may have broken rows, lose table tiles, and use tiles from nowhere."""
    drawn = {
        "tiles": rng.choice([106, 160, 160, 160]),
        "opening_minimum": rng.choice([0, 30, 60, 60, 60]),
        "opening": rng.choice(["one-meld", "sum"]),
        "table_on_opening": rng.random() < 0.8,
        "rearrange": rng.choice(["keep-three", "keep-three", "free"]),
    }
    rules = Rules(**drawn | options)
    lengths = [(3, 3), (3, 4), (3, 7), (3, 13), (6, 7), (9, 13)]
    shape = Shape(
        colours=rng.choice([1, 3, 4, 4, 4]),
        highest=min(highest, rng.choice([3, 4, 5, 6, 8, 13, 13, 13])),
        groups=rng.choice([0, 0.2, 0.5, 0.9]),
        jokers=rng.choice([0, 0.1, 0.5]),
        old_lengths=rng.choice(lengths),
        new_lengths=rng.choice(lengths),
    )
    empty = Play(Position(Table(), Tiles(), opened), [], rules, shape)
    return _filled(empty, [], [], rng, faults, 200, rng.choice([10, 30, 300]))


def changed_play(play, rng, faults):
    """The play with a few of its old and new melds drawn again."""
    table, after = list(play.position.table), list(play.after)
    for rows in (table, after):
        for _ in range(min(len(rows), rng.randint(0, 3))):
            rows.pop(rng.randrange(len(rows)))
        if rng.random() < 0.1:
            rng.shuffle(rows)
    return _filled(play, table, after, rng, faults, 60, rng.choice([0, 5, 60]))


def _filled(play, table, after, rng, faults, new_tries, old_tries):
    """Add rows to `after`, then melds of its tiles to `table`. Its other tiles are the rack."""
    box, shape = play.rules.tile_set(), play.shape
    supply = box * 9 if faults and rng.random() < 0.5 else box
    after = _add_melds(after, supply, shape.new_lengths, play, rng, new_tries)
    supply = box if faults and rng.random() < 0.3 else box.without(box.without(chain(*after)))
    table = _add_melds(table, supply, shape.old_lengths, play, rng, old_tries)
    for _ in range(rng.choice([0, 1, 3, 50]) if faults and after else 0):
        row, cut = after.pop(rng.randrange(len(after))), rng.randrange(4)
        other = after.pop() if after and cut == 0 else ()
        spoilt = (
            [*row[cut:], *other] if rng.random() < 0.8 else [*row[cut + 1 :], rng.choice(FACES)]
        )
        after += [Tiles(part) for part in (row[:cut], spoilt) if part]
    while sum(map(len, after)) > MAX_TILES:
        after.pop()
    rack = box.without(box.without(chain(*after))).without(chain(*table))
    return replace(play, position=Position(Table(table), rack, play.position.opened), after=after)


def _add_melds(rows, supply, lengths, play, rng, tries):
    """Those of `rows` that `supply` has the tiles for, and then random melds that it has too."""
    left, taken = {face: supply.count(face) for face in FACES}, []
    for row in chain(
        rows, (_random_meld(lengths, play.shape, play.rules, rng) for _ in range(tries))
    ):
        if row and all(row.count(tile) <= left[tile] for tile in row):
            taken.append(row)
            for tile in row:
                left[tile] -= 1
    return taken


def _random_meld(lengths, shape, rules, rng):
    numbers = meld_shapes(rules).run_order
    # Under `one_after_13` a narrow range lies at the top, where runs go on to the 1.
    if shape.highest < 13:
        numbers = numbers[-shape.highest :] if rules.one_after_13 else numbers[: shape.highest]
    if rng.random() < shape.groups:
        number = rng.choice(numbers)
        faces = [Tile.of(colour, number) for colour in rng.sample(range(4), rng.choice([3, 3, 4]))]
    else:
        length = min(rng.randint(*lengths), shape.highest)
        start, colour = rng.randint(0, len(numbers) - length), rng.randrange(shape.colours)
        faces = [Tile.of(colour, number) for number in numbers[start : start + length]]
    return read_meld([JOKER if rng.random() < shape.jokers else face for face in faces], rules)
