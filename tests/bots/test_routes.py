"""The sums over a rack's routes to going out, against a slow and plain count of them."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import exp, log, prod
from random import Random

import pytest

from tilerummy.bots.expert.features.routes import LEAST_WEIGHT
from tilerummy.bots.expert.features.rows import FeatureRows
from tilerummy.bots.expert.routes.sums import FIT_SHARE, HORIZONS, POWERS
from tilerummy.rules import GREEK, JOKER, Tiles, parse_tiles
from tilerummy.rules.tiles import NUMBERED

from .support import by_name, discard_features, seat_view
from .test_features import GROUPS, RUNS, chance, group_of, value


def pieces_in(seen, opening):
    """By the tiles kept, how many are lacking and whether it opens: what may be lacking."""
    pieces = defaultdict(list)
    for meld in RUNS + GROUPS:
        opens = 0 < opening <= value(meld)
        if len(meld) > 5 and not (opens and value(meld[1:]) < opening and len(meld) <= 8):
            continue
        for count in range(4 if len(meld) == 3 else 3):
            for lacking in combinations(meld, count):
                inner = meld in RUNS and not {*lacking} & {meld[0], meld[-1]}
                joker_will_do = opens or len(meld) == 3 or inner
                if (kept := frozenset(meld) - {*lacking}) <= set(seen.rack):
                    pieces[kept, count, opens].append((lacking, joker_will_do))
    return pieces


def plain_sum(seen, pieces, rack, horizon, power):
    def weight(odds, lacking):
        return (1 - exp(-odds * horizon**lacking)) ** power if lacking else 1

    weighed = []
    for (kept, lacking, opens), ways in pieces.items():
        odds = sum(prod(chance(seen, {face}) for face in faces) for faces, _ in ways)
        if lacking == 1:
            odds = chance(seen, {t for faces, joker in ways for t in (*faces, *[JOKER] * joker)})
        weighed.append((kept, lacking, opens, weight(odds, lacking)))

    @cache
    def onward(left, balance, opened):
        if not left:
            return opened and balance == 0
        return onward(left - {min(left)}, balance + 1, opened) + sum(
            odds * onward(left - kept, balance - lacking, opened or opens)
            for kept, lacking, opens, odds in weighed
            if min(left) in kept and kept <= left
        )

    fit = weight(chance(seen, {JOKER}) * FIT_SHARE, 1)
    drawn_whole = [(0, False, 1), *[piece[1:] for piece in weighed if not piece[0]]]
    return sum(
        odds * fits * onward(frozenset(rack), -lacking - count, seen.position.opened or opens)
        for lacking, opens, odds in drawn_whole
        for count, fits in enumerate((1, 2 * fit, fit**2))
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_sums_for_a_discard_and_for_the_rack_that_it_leaves(seed):
    random = Random(seed)
    thrown, *rack = random.sample([t for t in NUMBERED if 7 <= t.number <= 11], 4 + seed % 3)
    seen = seat_view(str(Tiles((thrown, *rack))), opened=seed % 2 == 0, phase="discard")
    pieces = pieces_in(seen, 0 if seen.position.opened else 30)
    sums = [plain_sum(seen, pieces, rack, *scale) for scale in zip(HORIZONS, POWERS, strict=True)]
    expected = pytest.approx([log(total + LEAST_WEIGHT) / 10 for total in sums], abs=1e-3)
    assert list(group_of(discard_features(seen, [thrown])[0], "routes").values()) == expected
    later = seen._replace(rack=Tiles(rack), discards=(thrown,), turn=1, phase="play")
    [row] = by_name(later, FeatureRows(later).for_waiting())
    assert list(group_of(row, "routes").values()) == expected


def draws_from_out(rack, table="", rules=GREEK, opened=True):
    """With B13 thrown. Each tile that is lacking costs a tenth at a tenth of the horizon."""
    seen = seat_view(f"{rack} B13", table, rules, opened, phase="discard")
    [row] = discard_features(seen, parse_tiles("B13"))
    return round((row["routes.one_draw"] - row["routes.shortest"]) * 10 / log(10) - 0.2)


@pytest.mark.parametrize(
    ("rack", "table", "draws"),
    [
        ("R5 R6 R7", "", 0),
        ("R5 R6 K1", "", 1),
        ("R5 R6 R7 K1 K2", "", 2),  # K3 is no help, since one of the six tiles has to go.
        ("R5 R6 R7 R8 K1 K2", "", 1),
        ("R5 R7 J", "", 0),
        ("R5 R6 R7 J", "", 0),
        ("R5 R5 R6 R6 R7 R7", "", 0),
        ("R8 R9", "R5 R6 R7", 0),
        ("R8 R8", "R5 R6 R7", 1),
        ("R8 R8", "R5 R6 R7 | Y8 K8 B8", 0),
        ("Y2 B2", "K2 K3 K4 K5", 0),
        ("R6 K9 K10", "R5 J R7", 0),
    ],
)
def test_the_shortest_route_has_as_many_draws_as_it_takes(rack, table, draws):
    assert draws_from_out(rack, table) == draws


def test_a_route_needs_an_opening_meld():
    assert draws_from_out("R8 R9 R10", opened=False) == 1
    assert draws_from_out("R9 R10 J", opened=False) == 0
    assert draws_from_out("R9 R10 J", rules=replace(GREEK, opening_jokers=False), opened=False) == 1
