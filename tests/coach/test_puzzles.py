from datetime import date, timedelta
from hashlib import sha256

import pytest

from tilerummy.coach import GRADES, daily, generate, graded, missed_chances, review
from tilerummy.coach.puzzles import generate_near
from tilerummy.coach.puzzles.packing import packed
from tilerummy.rules import CLASSIC, GREEK, PRESETS, Position, Round, check
from tilerummy.solver import solve

from .rounds import ANN, bot_round, known_round


def assert_solvable(puzzle):
    """The referee, and not the solver's own word, says that the whole rack is laid."""
    position = puzzle.position
    position.require_possible(puzzle.rules)
    solution = solve(position, puzzle.rules).table
    assert check(position, solution, puzzle.rules) == []
    assert sorted(solution.tiles) == sorted(position.table.tiles + position.rack)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_generated_puzzle_has_a_solution_that_the_referee_accepts(preset, grade):
    puzzles = [generate(PRESETS[preset], grade, seed) for seed in range(25)]
    assert len({puzzle.position for puzzle in puzzles}) == 25
    for puzzle in puzzles:
        assert (puzzle.grade, puzzle.rules) == (grade, PRESETS[preset])
        assert_solvable(puzzle)


def test_a_month_of_daily_puzzles_covers_each_preset_and_grade():
    puzzles = [daily(date(2027, 3, 1) + timedelta(days)) for days in range(30)]
    assert len({puzzle.position for puzzle in puzzles}) == 30
    assert len({(puzzle.rules, puzzle.grade) for puzzle in puzzles[:6]}) == 6
    for puzzle in puzzles:
        assert_solvable(puzzle)


@pytest.mark.parametrize(
    ("day", "rules", "cuts", "rack", "key"),
    [
        ("2026-12-31", CLASSIC, 1, "R5 Y12 K9 B4", "d64f28f66a112db02bd246c4"),
        ("2027-01-01", GREEK, 2, "R12 Y6 Y12 K8 K10 B6", "06afe7e060b58a59b2fee0d5"),
        ("2027-03-25", CLASSIC, 1, "Y1 Y12 K11 B1", "8263d9dac79d9d3f3944a9fc"),
        ("2029-07-14", CLASSIC, 2, "R7 R8 K11", "08c2541d154c3b90c95399f2"),
        ("2032-01-04", CLASSIC, 1, "R4 Y9 K12 B5", "d8c9a78f38b6b669f81e1c63"),
        ("2032-01-05", GREEK, 2, "R12 Y6 Y12 K6 B8 B10", "fb200e74aac2af778e8105d3"),
        ("2060-02-29", GREEK, 1, "R6 R7 K11 B11", "a9818892db9a9aadf20c43ae"),
    ],
)
def test_no_release_may_change_a_daily_puzzle(day, rules, cuts, rack, key):
    """The key covers the table too."""
    puzzle = daily(date.fromisoformat(day))
    assert (puzzle.rules, puzzle.cuts, str(puzzle.position.rack)) == (rules, cuts, rack)
    assert puzzle.key == key


def test_the_list_of_daily_puzzles_is_unchanged_and_each_can_be_solved():
    lines = packed("daily")
    digest = sha256("\n".join(lines).encode()).hexdigest()
    assert digest == "f2c0464ce7b22e9aa2f125522e880c9780b6f7d62601d4991637abd97d6ca8b2"
    # Each line once, in one colouring or another.
    for days in range(len(lines)):
        assert_solvable(daily(date(2027, 1, 1) + timedelta(days + days % 24 * len(lines))))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_puzzle_is_found_near_the_difficulty_asked_for(preset):
    for wanted in (900, 1200):
        for seed in range(4):
            puzzle = generate_near(PRESETS[preset], wanted, seed)
            assert abs(puzzle.difficulty - wanted) <= 150
            assert_solvable(puzzle)


@pytest.mark.parametrize(
    ("table", "rack", "cuts", "grade"),
    [
        ("R6 R7 R8", "R5 R9", 0, "easy"),
        ("R1 R2 R3 | R5 R6 R7", "R4", 0, "easy"),
        ("K2 K3 K4 K5", "K6 Y2 B2", 1, "easy"),
        ("R5 J R7", "R6 K9 K11", 1, "easy"),
        ("K2 K3 K4 K5 | Y2 Y3 Y4 Y5", "B2", 2, "medium"),
        ("K2 K3 K4 K5 | Y2 Y3 Y4 Y5 | R9 Y9 K9 B9", "B2 B10 B11", 3, "hard"),
    ],
)
def test_the_grade_counts_the_melds_that_lose_a_tile(table, rack, cuts, grade):
    puzzle = graded(Position.parse(table, rack), GREEK)
    assert (puzzle.cuts, puzzle.grade) == (cuts, grade)


def test_what_is_a_puzzle_depends_on_the_rules():
    position = Position.parse("K2 K3 K4", "K5 Y2 B2")
    assert graded(position, GREEK) is None
    assert graded(position, CLASSIC).cuts == 1
    with pytest.raises(ValueError, match="no grade 'cruel'"):
        generate(GREEK, "cruel", 0)


def test_a_chance_that_was_missed_twice_is_one_puzzle():
    order, moves = known_round()
    turns = review(Round.deal(GREEK, order, 2), moves)
    [anns], [bobs] = missed_chances(turns, [0]), missed_chances(turns, [1])
    assert (set(str(anns.position.rack).split()), anns.position.opened) == (set(ANN.split()), False)
    assert str(bobs.position.rack) == "K10 K11 K12 K13"


@pytest.mark.parametrize("preset", PRESETS)
def test_every_missed_chance_has_a_solution_that_the_referee_accepts(preset):
    rules, puzzles = PRESETS[preset], []
    for seed in range(15):
        order, moves = bot_round(rules, seed, overlooking=0.4)
        puzzles += missed_chances(review(Round.deal(rules, order, 2), moves), [0, 1])
    assert len(puzzles) > 15
    for puzzle in puzzles:
        assert_solvable(puzzle)
