"""The referee's two searches, for successors and for the opening: exact, and bounded."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations
from random import Random

import pytest

from tests.support.cases import cases
from tests.support.plays import random_play, read_case
from tilerummy import CLASSIC, GREEK, Position, check
from tilerummy.rules import JOKER, IllegalMove, NotationError, Tiles, parse_table, parse_tiles
from tilerummy.rules.referee import opening_value
from tilerummy.rules.successors import kept


def have_successors(olds, rows):
    return _have_successors(tuple(olds), tuple(sorted(row for row in rows if len(row) >= 3)))


@lru_cache(1 << 14)
def _have_successors(olds, rows):
    """By trying every stretch of every row for the first meld, and the rest on what is left."""
    if any(all(len(kept(old, row)) < 3 for row in rows) for old in olds):
        return False
    return not olds or any(
        have_successors(olds[1:], [*rows[:place], row[:start], row[end:], *rows[place + 1 :]])
        for place, row in enumerate(rows)
        if len(kept(olds[0], row)) >= 3
        for start, end in combinations(range(len(row) + 1), 2)
        if len(kept(olds[0], row[start:end])) >= 3 and set(row[start:end]) != {JOKER}
    )


def best_opening(play):
    """By trying every choice of rows."""
    rows, rack = play.after, play.position.rack
    olds = play.position.table if play.rules.rearrange == "keep-three" else ()
    own = [place for place, row in enumerate(rows) if not row.without(rack)]
    best = 0
    for size in range(1, len(own) + 1 if play.rules.opening == "sum" else 2):
        for places in combinations(own, size):
            points = sum(rows[place].value for place in places)
            if points > best and not Tiles(chain(*(rows[p] for p in places))).without(rack):
                others = [row for place, row in enumerate(rows) if place not in places]
                best = points if have_successors(olds, others) else best
    return best


def test_verdicts_and_opening_values_match_brute_force():
    rng, seen = Random(1), Counter()
    for _ in range(300):
        options = {"tiles": 106, "table_on_opening": True, "opening_minimum": rng.randrange(20)}
        play = random_play(rng, False, False, options, highest=rng.choice([4, 7]))
        if len(play.after) > 9 or not play.position.rack:
            continue
        asked = play.position, play.after, play.rules
        problems = {problem.code: problem for problem in check(*asked)}
        keeps = play.rules.rearrange == "free" or have_successors(play.position.table, play.after)
        assert keeps == ("keep-three" not in problems), play.case()
        if keeps:
            points = problems["opening-too-low"].points if problems else opening_value(*asked)
            assert points == best_opening(play), play.case()
            assert bool(problems) == (points < max(play.rules.opening_minimum, 1)), play.case()
        seen[min(problems, default="legal")] += 1
    assert min(seen[kind] for kind in ("legal", "keep-three", "opening-too-low")) > 10


def test_a_play_with_faulty_rows_is_not_accused_of_breaking_a_rule_that_it_keeps():
    rng, accused = Random(2), 0
    for _ in range(150):
        play = random_play(rng, True, True, {"tiles": 106, "rearrange": "keep-three"}, highest=4)
        codes = [problem.code for problem in check(play.position, play.after, play.rules)]
        if "keep-three" in codes and len(play.after) <= 12:
            accused += 1
            assert not have_successors(play.position.table, play.after), play.case()
    assert accused > 20


@pytest.mark.parametrize("case", cases("slow"), ids=lambda case: case["name"])
def test_the_slowest_plays_known_get_their_verdicts(case):
    assert Counter(problem.code for problem in check(*read_case(case))) == case["problems"]
    if "opening" in case:
        assert opening_value(*read_case(case)) == case["opening"]


def test_a_meld_with_two_jokers_takes_a_group_when_its_run_is_needed_by_another():
    rules = replace(GREEK, tiles=160)
    position = Position.parse("R5 J J | R5 R6 R7", "K5 J J", rules=rules)
    assert check(position, "R5 R6 R7 J J | R5 K5 J J", rules) == []


def test_an_illegal_play_has_no_opening_value():
    with pytest.raises(IllegalMove, match="opening-too-low"):
        opening_value(Position.parse("", "R1-3", opened=False), "R1-3", CLASSIC)


def test_no_search_starts_on_a_position_that_no_box_could_hold():
    position = Position(parse_table("R1-3 | R4-6 | " * 20), parse_tiles("R7"))
    with pytest.raises(NotationError, match="R1 appears 20 times"):
        check(position, "R1-6 | " * 19 + "R2-7")
