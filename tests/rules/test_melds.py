import copy
import pickle
from itertools import permutations, product

import pytest

from tilerummy.rules import JOKER, parse_table, parse_tiles, read_meld
from tilerummy.rules.melds import fault


@pytest.mark.parametrize(
    ("typed", "order", "kind", "value"),
    [
        ("J R5 R6", "J R5 R6", "run", 15),
        ("R5 R6 J", "R5 R6 J", "run", 18),
        ("J J R5", "J J R5", "group", 15),
        ("J R5 J", "J R5 J", "run", 15),
        ("R5 J J", "R5 J J", "run", 18),
        ("R13 J J", "R13 J J", "group", 39),
        ("R7 R5 R6", "R5 R6 R7", "run", 18),
        ("R12 R13 J", "J R12 R13", "run", 36),
        ("J R1 R2", "R1 R2 J", "run", 6),
        ("J J J J R2", "R2 J J J J", "run", 20),
        ("K10 J B10", "K10 J B10", "group", 30),
    ],
)
def test_readings(typed, order, kind, value):
    meld = read_meld(parse_tiles(typed))
    assert (str(meld), meld.kind, meld.value) == (order, kind, value)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("R1 R2", "too short"),
        ("J J J", "numbered tile"),
        ("R1 R1 K1", "same colour twice"),
        ("R1 Y1 K1 B1 J", "at most four"),
        ("R1 R2 K3", "neither"),
        ("R1 R2 R2 R3", "same number twice"),
        ("R12 R13 R1", "ends at 13"),
        ("R1-13 J", "ends at 13"),
        ("R1 R2 R4", "missing"),
    ],
)
def test_faults(typed, reason):
    assert read_meld(parse_tiles(typed)) is None
    assert reason in fault(parse_tiles(typed))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Y1 Y12 Y13", "1 does not follow"),
        ("Y13 Y1 Y2", "1 does not follow"),
        ("Y12 J Y1", "1 does not follow"),
        ("Y13 J Y2", "1 does not follow"),
        ("Y11 J J Y1 Y2", "1 does not follow"),
        ("Y1 J Y4", "missing"),
        ("Y1 J Y11", "missing"),
    ],
)
def test_a_run_that_turns_the_corner_is_told_so_in_any_order(typed, reason):
    for row in permutations(parse_tiles(typed)):
        assert read_meld(row) is None
        assert reason in fault(row), row


def value_in_order(row):
    numbered = [(i, tile) for i, tile in enumerate(row) if tile != JOKER]
    values = [0]
    if len({tile.number for _, tile in numbered}) == 1 and len(row) <= 4:
        distinct = len({tile for _, tile in numbered}) == len(numbered)
        values.append(distinct * numbered[0][1].number * len(row))
    if len({(tile.colour, tile.number - i) for i, tile in numbered}) == 1:
        start = numbered[0][1].number - numbered[0][0]
        values.append((1 <= start <= 14 - len(row)) * sum(range(start, start + len(row))))
    return max(values)


@pytest.mark.parametrize("length", [3, 4])
def test_every_small_row_is_worth_its_order_or_else_its_best_order(length):
    for row in product(parse_tiles("R1 R2 R3 R11 R12 R13 K1 K13 J"), repeat=length):
        expected = value_in_order(row) or max(map(value_in_order, permutations(row)))
        meld = read_meld(row)
        assert (meld.value if meld else 0) == expected, row


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_melds_and_tables_survive_copying_and_pickling(clone):
    table = parse_table("R5 J R7 | J J R5 | J R5 J | K9 J R9 | R12 R13 J | J J J J R2")
    assert (type(clone(table)), clone(table)) == (type(table), table)
    assert [vars(meld) for meld in clone(table)] == [vars(meld) for meld in table]
    assert [vars(clone(meld)) for meld in table] == [vars(meld) for meld in table]


@pytest.mark.parametrize("name", ["kind", "value", "stands_for", "code", "key", "__dict__", "new"])
def test_a_meld_cannot_be_changed(name):
    meld = read_meld(parse_tiles("R5 J R7"))
    with pytest.raises(AttributeError, match="cannot be changed"):
        setattr(meld, name, 99)
    with pytest.raises(AttributeError, match="cannot be changed"):
        delattr(meld, name)
    with pytest.raises(TypeError):
        vars(meld)[name] = 99
    assert read_meld(parse_tiles("R5 J R7")).value == 18
    assert "value" in dir(meld)
