"""The solver against brute force and an integer programme, under every option."""

import random
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

import pytest

from tests.support.cases import cases
from tests.support.games import random_rules
from tilerummy import CLASSIC, GREEK, Position, check, solve
from tilerummy.rules import JOKER, PRESETS, Table, Tiles
from tilerummy.solver.search import workspace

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


@contextmanager
def tuned(name):
    shipped = workspace.array["tuning"].copy()
    workspace.tune(**TUNINGS[name])
    try:
        yield
    finally:
        workspace.array["tuning"] = shipped


def crowded_position(rng, rules, most_tiles):
    """Tiles from a corner of the set, so that they get in each other's way."""
    width = rng.randint(1, 7)
    low = rng.choice([1, 14 - width, rng.randint(1, 14 - width)])
    colours = rng.sample(range(4), rng.randint(3, 4) if width < 3 else rng.randint(1, 4))
    box = [
        tile
        for tile in rules.tile_set()
        if low <= tile.number < low + width and tile.colour in colours
    ]
    box = Tiles(box + [JOKER] * rng.randint(0, rules.jokers))
    table = Table()
    for _ in range(rng.randint(0, 4)):
        room = most_tiles - 1 - len(table.tiles)
        melds = [meld for meld in possible_melds(box) if len(meld) <= room]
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
            ((score(laid), melds_whole(position.table, table)), table)
            for laid, table in arrangements(position)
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
            assert not tidy or melds_whole(position.table, play.table) == best[1], story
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
            assert melds_whole(position.table, play.table) == whole, (position, tuning)


@pytest.mark.parametrize("preset", PRESETS)
def test_tidy_plays_keep_as_many_melds_whole_as_an_integer_programme(preset):
    games = [c for c in cases("solve") if (c["tag"], c["rules"]) == ("game", preset) and c["tiles"]]
    assert len(games) > 50
    for case in games[:55]:
        compare_with_integer_programme(Position.parse(case["table"], case["rack"]), PRESETS[preset])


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
