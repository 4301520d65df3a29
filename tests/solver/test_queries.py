"""The keys and values of a query, which batch files and the API share."""

import json

import pytest

from tests.support.cases import cases
from tilerummy.queries import QueryError, answer_check, answer_solve, read_position, read_query
from tilerummy.queries.batch import split_batch
from tilerummy.rules import InputError
from tilerummy.solver import steps
from tilerummy.words import words


def read(query):
    return read_query(json.dumps(query).encode())


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ({"unopened": True}, {"opened": False}),
        ({"unopened": False, "hasOpened": True}, {"opened": True}),
        ({"Table": "a", " RACK ": "b"}, {"table": "a", "rack": "b"}),
        ({"board": "a", "my_hand": "b", "preset": "c"}, {"table": "a", "rack": "b", "rules": "c"}),
        ({"table_tiles": "a", "melds": None}, {"table": "a"}),
        ({"--keep-jokers": True, "no_tidy": True}, {"keep_jokers": True, "tidy": False}),
        (
            {"Opening-Minimum": 10, "options": {"tiles": 160}},
            {"options": {"opening_minimum": 10, "tiles": 160}},
        ),
        ({"options": {"tiles": None, "discard": False}}, {"options": {"discard": False}}),
        ({"table_melds": "a", "not_yet_opened": True}, {"table": "a", "opened": False}),
        ({"melds_on_table": "a", "opened_yet": True}, {"table": "a", "opened": True}),
        ({"board_sets": "a", "board_state": "a", "ΒΑΣΗ": "b"}, {"table": "a", "rack": "b"}),
        ({"tableSets": "a", "existing_melds": "a"}, {"table": "a"}),
        ({"table": "a", "rack": "b", "pool": "R1 K2"}, {"table": "a", "rack": "b"}),
        ({"rack": "a", "track": "b", "hand": 3, "step": 12}, {"rack": "a"}),
    ],
)
def test_a_key_that_is_surely_ours_is_understood(typed, means):
    assert read(typed) == means


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"tabel": "R1-3"}', "“tabel” is not read. Use “table”"),
        ('{"opend": false}', "Use “opened”"),
        ('{"first_move": true}', "Use “opened”"),
        ('{"rack": "R1", "jokers": 2}', "Use “rack”"),
        ('{"opening_minimun": 10}', "Use “opening_minimum”"),
        ('{"rack": "R1", "tableau": "R1-3"}', "“tableau” is not read. Use “table”"),
        ('{"rack": "R1", "rows": [[{"color": "red", "number": 1}, "J"]]}', "Use “table”"),
        ('{"rack": "R1", "board_layout": [[21, 22, 23]]}', "Use “table”"),
        ('{"mine": "κόκκινο 5, μπλε 6"}', "Use “rack”"),
        ('{"initial_meld_made": false}', "Use “opened”"),
        ('{"laid_down": 0}', "Use “opened”"),
        ('{"άνοιξε": false}', "Use “opened”"),
        ('{"rack": "R1", "num_jokers": 2}', "Use “rack”"),
        ('{"min_points": 50}', "Use “opening_minimum”"),
        ('{"maximize_points": true}', "Use “objective”"),
        ('{"rack": "R1", "player": {"opened": false}}', "“player.opened” is not read"),
        ('{"rack": "R1", "state": {"position": {"board": "R1-3"}}}', "“state.position.board”"),
        ('{"config": [{"opening_minimum": 50}]}', "“config.opening_minimum”"),
        ('{"unopened": "yes"}', "“unopened” must be true or false"),
        ('{"rack": "R1", "rack": "R2"}', "“rack” and “rack” set the same"),
        ('{"table": "", "board": "R1-3"}', "“table” and “board”"),
        ('{"opened": true, "unopened": true}', "“opened” and “unopened”"),
        ('{"discard": true, "options": {"Discard": false}}', "“discard” and “Discard”"),
    ],
)
def test_a_key_that_may_be_ours_is_refused(line, reason):
    with pytest.raises(QueryError, match=reason):
        read_query(line.encode())


@pytest.mark.parametrize("around", [None, "options", "extra"])
def test_the_keys_are_limited_wherever_they_are(around):
    keys = {f"k{number}": 1 for number in range(101)}
    with pytest.raises(QueryError, match="more than 100 keys"):
        read({around: keys} if around else keys)


@pytest.mark.parametrize(
    ("wish", "laid"),
    [
        ({}, "R1 R2 R4 J"),
        ({"maximize": "points"}, "K13 B13 J"),
        ({"including": ["K13"]}, "K13 B13 J"),
    ],
)
def test_a_wish_changes_the_play(wish, laid):
    query = read({"rack": "R1 R2 R4 K13 B13 J", "steps": True} | wish)
    assert answer_solve(query, words("en"))["laid"] == laid.split()


def test_a_whole_number_may_have_a_point():
    _, rules = read_position(read({"rack": "", "options": {"opening_minimum": 40.0}}))
    assert rules.opening_minimum == 40


def test_other_keys_are_ignored():
    others = """tag tags source tiles points legal code why id name note comment seed label title
    expected expected_table best score turn round player game rank laid table_id rack_size date
    type test case index level grade cuts error line message opening_value description"""
    assert read(dict.fromkeys(others.split(), "x")) == {}
    for value in ("R1 R2 R3", {"table": "R1-3", "opened": True}):
        own = "tag source tiles laid id meld_id comment note expected expectedTable solution"
        assert read(dict.fromkeys(own.split(), value)) == {}
    assert read({"level": "B2", "hash": "3b9f1b2", "time_min": 5, "player": {"name": "A"}}) == {}
    for name in ("solve", "check", "rules"):
        case = cases(name)[0]
        assert read(case).items() <= case.items()


@pytest.mark.parametrize(
    "table",
    [
        [["R5", "R6", "R7"], ["K1", "J", "B1"]],
        ["R5 R6 R7", "black 1, joker, blue 1"],
        ["R5", "R6", "R7", "K1", "J", "B1"],
        [[[5, "red"], [6, "red"], [7, "red"]], [["black", 1], "joker", ["blue", 1]]],
        [[5, "red"], [6, "red"], {"color": "red", "number": 7}, "K1", "J", "B1"],
    ],
)
def test_tiles_may_come_as_lists(table):
    position, _ = read_position(read({"table": table, "rack": ["R5", "J"]}))
    assert (str(position.table), str(position.rack)) == ("R5 R6 R7 | K1 J B1", "R5 J")


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ([["R1", "R2", "R3", "K5", "B5", "Y5"]], "neither a run"),
        ([["R1"], ["R2"], ["R3"]], "too short"),
        ([["R5", 2]], "a count"),
        ([21, 22, 23], "a list of tiles"),
        (["R1", None], "a list of tiles"),
        (["R5", "JR6", "R7"], "the joker stands for"),
        (["()" * 400] * 6, "4000 characters"),
        (["R1-13"] * 13, "160 tiles"),
        (json.loads("[" * 60 + "]" * 60), "JSON object"),
    ],
)
def test_a_list_that_is_no_table_is_refused(table, reason):
    with pytest.raises(InputError, match=reason):
        read_position(read({"table": table, "rack": []}))


def test_a_flat_list_after_a_play_is_one_row():
    tiles = ["R1", "R2", "R3", "K5", "B5", "Y5"]
    assert answer_check({"rack": tiles, "after": [tiles[:3], tiles[3:]]}, words("en"))["legal"]
    assert not answer_check({"rack": tiles, "after": tiles}, words("en"))["legal"]


def test_a_line_is_handed_on_before_the_next_is_read():
    def typing():
        yield b'{"rack": "R1"}\n'
        raise AssertionError("It waited for more.")

    assert next(split_batch(typing())) == (1, b'{"rack": "R1"}')


def test_a_range_may_go_past_the_13_wherever_tiles_are_read():
    query = {"options": {"one_after_13": True}, "table": ["R11-1"], "rack": ["R10", "K12-1"]}
    assert answer_check(query | {"after": ["R10-1", "K12-1"]}, words("en"))["legal"]
    assert answer_solve(query | {"including": "K12-1"}, words("en"))["tiles"] == 4
    position, rules = read_position(query)
    assert len(steps(position, "R10-1", rules)) == 1


def test_house_rules_are_read_beside_the_rack_but_a_target_is_the_senders_own():
    query = read({"rack": "R1", "oneAfter13": True, "locked-jokers": True, "target": 9999})
    assert query["options"] == {"one_after_13": True, "locked_jokers": True}
    with pytest.raises(QueryError, match="one_after_13"):
        read({"rack": "R1", "wraparound": True})
