import pytest

from tests.support.games import stacked_deal
from tilerummy.rules import (
    CLASSIC,
    GREEK,
    IllegalMove,
    Lay,
    Match,
    parse_rows,
    parse_tiles,
    score_round,
    standings,
)

OUT = "R1-11 | K5 B5 Y5"


def score(racks, rules, resigned=()):
    return score_round([parse_tiles(rack) for rack in racks], rules, resigned)


@pytest.mark.parametrize(
    ("rules", "racks", "resigned", "points", "winners"),
    [
        (GREEK, ["", "R5 J", "K1"], (), (0, 30, 1), (0,)),
        (CLASSIC, ["", "R5 J", "K1"], (), (36, -35, -1), (0,)),
        (CLASSIC, ["R2", "R9", "K2"], (), (3, -7, 3), (0, 2)),
        (GREEK, ["", "R9", "K2"], (0,), (0, 9, 2), (2,)),
        (CLASSIC, ["", "R9", "K2"], (0,), (0, -7, 7), (2,)),
    ],
)
def test_round_scores(rules, racks, resigned, points, winners):
    scored = score(racks, rules, resigned)
    assert (scored.points, scored.winners) == (points, winners)


@pytest.mark.parametrize(("rules", "leaders"), [(GREEK, (1,)), (CLASSIC, (0,))])
def test_penalties_go_by_sum_and_collecting_by_rounds_won(rules, leaders):
    scores = [score(racks, rules) for racks in (["", "R1"], ["", "R1"], ["J", ""])]
    assert standings(scores, 2, rules).leaders == leaders


def test_a_tied_match_is_shared():
    scores = [score(["", "R1"], CLASSIC), score(["R1", ""], CLASSIC)]
    assert standings(scores, 2, CLASSIC).leaders == (0, 1)


def test_each_round_starts_one_seat_on():
    match = Match.start(GREEK, stacked_deal("", OUT), seats=2, rounds=2, starter=1)
    with pytest.raises(IllegalMove, match="round-running"):
        match.next_round(stacked_deal(OUT))
    match = match.apply(1, Lay(parse_rows(OUT)))
    assert (match.round_number, match.over) == (1, False)
    match = match.next_round(stacked_deal(OUT))
    assert (match.round_number, match.round.turn) == (2, 0)
    match = match.apply(0, Lay(parse_rows(OUT)))
    assert (match.over, match.standings.rounds_won) == (True, (1, 1))
    with pytest.raises(IllegalMove, match="match-over"):
        match.next_round(stacked_deal(OUT))


def test_the_last_player_who_has_not_resigned_wins_at_once():
    match = Match.start(GREEK, stacked_deal(OUT), seats=3, rounds=5).resign(0)
    assert not match.over
    assert 0 not in match.apply(0, Lay(parse_rows(OUT))).scores[0].winners
    with pytest.raises(IllegalMove, match="already-resigned"):
        match.resign(0)
    match = match.resign(2)
    assert match.over and match.round.over
    assert match.standings.leaders == match.scores[0].winners == (1,)
