"""The solver against brute force and an integer programme, under every option."""

import random
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from unittest import mock

import pytest

from benchmarks.solver.worst import random_question
from tests.support.cases import cases
from tests.support.games import random_rules
from tilerummy import CLASSIC, GREEK, Position, check, solve
from tilerummy.rules import JOKER, PRESETS, Table, Tile, Tiles, read_meld
from tilerummy.solver import opening
from tilerummy.solver.search import MOST_WORK, this_thread

from .oracles import arrangements, integer_programme, melds_whole, possible_melds

# Small positions end in the first plain search. These thresholds take them through the rest.
TUNINGS = {
    "as shipped": {},
    "deepening, and a memo that forgets": {"small_rack": 0, "memo_size": 2},
    "suffixes": {"first_try": 1},
    "thorough suffixes": {"first_try": 1, "second_try": 1},
    "suffixes cut short": {"first_try": 60, "second_try": 60, "suffix_try": 25},
    "probes": {"first_try": 1, "second_try": 1, "suffix_try": 0},
}
# Under the other tunings, the kernel chooses the opening melds from the start.
QUICK_WORK = {"as shipped": opening.QUICK_WORK, "suffixes cut short": 4000}


def quick_openings(work):
    return mock.patch.multiple(opening, QUICK_WORK=work, QUICK_SEARCHES=0)


@contextmanager
def tuned(name):
    workspace = this_thread.workspace
    shipped = workspace.array["tuning"].copy()
    workspace.tune(**TUNINGS[name])
    try:
        with quick_openings(QUICK_WORK.get(name, 0)):
            yield
    finally:
        workspace.array["tuning"] = shipped


def crowded_position(rng, rules, most_tiles):
    """Tiles from a corner of the set, so that they get in each other's way."""
    width = rng.randint(1, 7)
    low = rng.choice([1, 14 - width, rng.randint(1, 14 - width)])
    if rules.one_after_13 and rng.random() < 0.8:  # Round the corner, where the 1s are fought over.
        low = 14 - rng.randrange(width)
    colours = rng.sample(range(4), rng.randint(3, 4) if width < 3 else rng.randint(1, 4))
    box = [
        tile
        for tile in rules.tile_set()
        if tile != JOKER and (tile.number - low) % 13 < width and tile.colour in colours
    ]
    box = Tiles(box + [JOKER] * rng.randint(0, rules.jokers))
    table = Table()
    for _ in range(rng.randint(0, 4)):
        room = most_tiles - 1 - len(table.tiles)
        melds = [meld for meld in possible_melds(box, rules) if len(meld) <= room]
        if melds:
            meld = min(rng.choices(melds, k=rng.randint(1, 5)), key=lambda m: m.count(JOKER))
            table, box = Table([*table, meld]), box.without(meld)
    size = min(len(box), rng.randint(1, most_tiles - len(table.tiles)))
    return Position(table, Tiles(rng.sample(box, size)), opened=rng.random() < 0.6)


def compare_with_brute_force(seed, most_tiles=11):
    rng = random.Random(seed)
    rules = random_rules(rng)
    position = crowded_position(rng, rules, most_tiles)
    including = rng.sample(position.rack, min(len(position.rack), rng.choice([0, 0, 0, 1, 3])))
    objective, score = rng.choice(
        [
            ("tiles", len),
            ("points", rules.total),
            ("tiles-then-points", lambda t: (len(t), rules.total(t))),
        ]
    )
    ranked = sorted(
        (
            ((score(laid), melds_whole(position.table, table, rules)), table)
            for laid, table in arrangements(position, rules)
            if not Tiles(including).without(laid)
        ),
        reverse=True,
    )
    best = next((merit for merit, table in ranked if not check(position, table, rules)), None)
    for tidy, tuning in product((False, True), TUNINGS):
        with tuned(tuning):
            play = solve(position, rules, objective, tidy, including=including)
        story = seed, position, rules, objective, including, tidy, tuning, play, best
        assert (play is None) == (best is None), story
        if play:
            assert check(position, str(play.table), rules) == [], story
            assert not Tiles(including).without(play.tiles), story
            assert score(play.tiles) == best[0], story
            assert not tidy or melds_whole(position.table, play.table, rules) == best[1], story
    return best is not None


def test_it_equals_brute_force_across_the_options():
    plays = sum(map(compare_with_brute_force, range(600)))
    assert 200 < plays < 550


def compare_with_integer_programme(position, rules):
    tiles, whole = integer_programme(position, rules)
    for tuning in TUNINGS:
        with tuned(tuning):
            play = solve(position, rules)
        assert (len(play.tiles) if play else 0) == tiles, (position, tuning)
        if play:
            assert check(position, play.table, rules) == [], (position, tuning)
            assert melds_whole(position.table, play.table, rules) == whole, (position, tuning)


@pytest.mark.parametrize("preset", PRESETS)
def test_tidy_plays_keep_as_many_melds_whole_as_an_integer_programme(preset):
    games = [c for c in cases("solve") if (c["tag"], c["rules"]) == ("game", preset) and c["tiles"]]
    assert len(games) > 50
    for case in games[:55]:
        compare_with_integer_programme(Position.parse(case["table"], case["rack"]), PRESETS[preset])


def compare_the_two_opening_searches(seed):
    rng = random.Random(seed)
    rules = replace(rng.choice([GREEK, CLASSIC]), tiles=rng.choice([106, 106, 160]))
    question = random_question(rules, rng, opened=False, tidy=True)
    rack = Tiles(question.position.rack[: rng.randint(10, 26)])
    position, rules = replace(question.position, rack=rack), question.rules
    merits = set()
    for quick_work in (0, MOST_WORK):
        with quick_openings(quick_work):
            play = solve(position, rules, "tiles-then-points", including=rack[: seed % 2])
        assert not play or check(position, str(play.table), rules) == [], (position, rules)
        whole = play and melds_whole(position.table, play.table, rules)
        merits.add(play and (len(play.tiles), play.points, whole))
    assert len(merits) == 1, (position, rules, merits)
    return play is not None


def test_the_sweep_opens_as_well_as_trying_opening_melds_one_by_one():
    assert sum(map(compare_the_two_opening_searches, range(100))) > 25


def long_run_position(rng, rules):
    """Runs of one colour that come near both ends, and the tiles to lengthen or cut them."""
    box = [t for t in rules.tile_set() if t == JOKER or t.colour == 0 or t.number in (1, 2, 13)]
    box, table = Tiles(box), []
    for _ in range(rng.randint(1, 3)):
        size = rng.choice([3, 4, 5, 9, 10, 11, 12, 13])
        start = rng.choice([0, 14 - size, rng.randint(0, 14 - size)])
        row = [Tile.of(0, place % 13 + 1) for place in range(start, start + size)]
        for place in rng.sample(range(size), rng.choice([0, 1, 1, 2])):
            row[place] = JOKER
        if not Tiles(row).without(box):
            table.append(read_meld(row, rules))
            box = box.without(row)
    near = [t for t in box if t.number in (0, 1, 2, 13) or rng.random() < 0.5]
    return Position(Table(table), Tiles(rng.sample(near, min(len(near), rng.randint(1, 9)))))


def compare_on_long_runs(seed, tiles=106):
    rng = random.Random(seed)
    rules = replace(random_rules(rng), one_after_13=True, tiles=tiles)
    compare_with_integer_programme(long_run_position(rng, rules), rules)


@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
@pytest.mark.parametrize(
    ("table", "rack", "laid"),
    [
        ("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13", "R1", 1),
        ("R1 R2 R3 R4 R5 J R7 R8 R9 R10 R11 R12 R13", "R1", 0),
        ("R3 R4 R5 J R7 R8 R9 R10 R11 R12", "R1 R1 R2 R13", 3),
        ("R4 R5 J R7 R8 R9 R10 R11 R12", "R1 R1 R2 R3 R13", 5),
        ("R4 R5 J R7 R8 R9 R10 R11 R12", "R1 R13 J J J", 5),
        ("R2 R3 R4 R5 J R7 R8 R9 R10 R11 R12 R13", "J J", 1),
        ("J R12 J", "J", 0),  # It would read as a group.
        ("J R12 J", "J J", 2),
        ("J R12 J", "J R9", 2),
        ("R11 J J", "J", 1),
        ("J R1 J", "J", 1),
        ("J J R1", "R13 K5 K6", 3),
        ("R12 R13 J", "R1 K5 K6", 3),
        ("J R2 R3 | R11 R12 R13", "R1 R1 K5 K6", 4),
    ],
)
def test_locked_runs_stay_runs_of_at_most_13(preset, table, rack, laid):
    rules = replace(preset, tiles=160, one_after_13=True, locked_jokers=True)
    position = Position.parse(table, rack, rules=rules)
    for tidy in (False, True):
        play = solve(position, rules, tidy=tidy)
        assert (len(play.tiles) if play else 0) == laid
        assert not play or check(position, str(play.table), rules) == []


def test_it_equals_an_integer_programme_where_runs_could_pass_13_tiles():
    for seed in range(6):
        compare_on_long_runs(seed)


@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
@pytest.mark.parametrize(
    ("table", "rack", "laid"),
    [
        ("R5 Y5 K5", "J", "J"),
        ("R5 Y5 K5 B5", "J", ""),
        ("R5 Y5 K5 B5 | R5 Y5 K5 B5", "J", "J"),
        ("R1-13", "J J J J", "J J J J"),
        ("R1-13 | R1-13 | R1-13", "J J J J", "J J J J"),
        ("", "J J J", ""),
        ("", "R13 J J J J", "R13 J J J J"),
        ("R3 R4 R5 | R4 R5 R6", "R3 R6 J J", "R3 R6 J J"),
    ],
)
def test_spare_jokers_find_a_place_if_there_is_one(preset, table, rack, laid):
    rules = replace(preset, tiles=160)
    position = Position.parse(table, rack, rules=rules)
    play = solve(position, rules)
    assert (str(play.tiles) if play else "") == laid
    assert not play or check(position, str(play.table), rules) == []


@pytest.mark.parametrize("preset", [GREEK, CLASSIC])
@pytest.mark.parametrize(
    ("table", "locked"), [("R3 R4 J R6 R7 R8 R9 R10 R11 R12 R13", True), ("R3-13", False)]
)
def test_a_joker_ends_a_short_run_that_would_otherwise_fill_a_long_one(preset, table, locked):
    position = Position.parse(table, "R1 R2 J")
    play = solve(position, replace(preset, locked_jokers=locked))
    assert str(play.table) == f"{position.table} | R1 R2 J"
