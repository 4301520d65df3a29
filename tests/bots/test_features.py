"""Every feature of the expert, against a slow and plain definition.

The definitions use sets of tiles and the referee's `read_meld`, and none of the expert's code.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import ceil, log1p, prod, sqrt
from random import Random

import pytest

from tests.support.games import random_rules
from tilerummy import solve
from tilerummy.bots import make_bot
from tilerummy.bots.expert.candidates import candidate_plays
from tilerummy.bots.expert.features.rows import FEATURE_NAMES, FeatureRows
from tilerummy.rules import (
    JOKER,
    Position,
    Round,
    Tile,
    Tiles,
    parse_tiles,
    read_meld,
    shuffled,
    view,
)
from tilerummy.rules.tiles import NUMBERED

from .support import by_name, discard_features, seat_view

TRIPLES = [set(tiles) for tiles in combinations(NUMBERED, 3) if read_meld(tiles)]
PARTNERS = {face: {t for s in TRIPLES if face in s for t in s} - {face} for face in NUMBERED}


def chance(seen, faces):
    unseen = unseen_counts(seen)
    return sum(unseen[face] for face in faces) / max(unseen.total(), 1)


@cache
def unseen_counts(seen):
    return Counter(seen.unseen) - Counter(seen.known_elsewhere)


def thirds(faces):
    """The faces that make a meld with two of these."""
    return {face for triple in TRIPLES for face in triple if triple - {face} <= faces}


def duplicates(tiles):
    return {tile for tile, count in Counter(tiles).items() if count > 1}


def other_racks(seen):
    seats = len(seen.rack_sizes)
    return [seen.rack_sizes[(seen.seat + step) % seats] for step in range(1, seats)]


def draws_left(seen):
    draws = sum(seen.stack_sizes) / len(seen.rack_sizes)
    return ceil(draws) if seen.phase == "play" and seen.seat == seen.turn else int(draws)


def plain_action(seen, laid, table):
    seats, waiting = len(seen.rack_sizes), seen.seat != seen.turn
    playing = seen.phase == "play" and not waiting
    draw_follows = playing and (not laid or seen.rules.draw != "if-no-play")
    # Follow the turns from the next one that has yet to play, each with a draw, while tiles last.
    turn, pool = seen.turn, sum(seen.stack_sizes)
    owes_draw = waiting and seen.phase == "draw" and seen.rules.draw == "always"
    if not waiting or owes_draw or seen.phase == "discard":
        turn, pool = turn + 1, max(pool - (draw_follows or owes_draw), 0)
    place = (seen.seat - (turn + pool)) % seats
    return {
        "is_play": playing,
        "draw_follows": draw_follows,
        "seats_gone": (turn - seen.seat - 1) % seats / (seats - 1),
        "pool_empty": pool == 0,
        "first_at_empty_pool": place == 0,
        "place_at_empty_pool": place / (seats - 1),
        "passes": 0
        if laid
        else (seen.passes + (playing and not any(seen.stack_sizes))) / (seats - 1),
    }


def plain_rival(seen, laid, table):
    unseen, racks, seats = unseen_counts(seen), other_racks(seen), len(seen.rack_sizes)
    points = seen.rules.total(unseen.elements()) / max(unseen.total(), 1)
    latest_first = enumerate(reversed(seen.discards), 1)
    thrown = [tile for ago, tile in latest_first if (seen.turn - ago - seen.seat) % seats == 1]
    return {
        "mean_total": sum(racks) / len(racks) * points / 100,
        "shortest_total": min(racks) * points / 100,
        "next_discards": sum(tile.number - 7 for tile in thrown[:4])
        / 12
        * (not seen.rules.take_discard),
    }


def plain_held(seen, laid, table):
    rack = seen.rack.without(laid)
    return {
        "size": len(rack) / 14,
        "sqrt_size": sqrt(len(rack)) / 3,
        "points": seen.rules.total(rack) / 100,
        "jokers": rack.count(JOKER),
        "opened": seen.position.opened or len(laid) > 0,
    }


def plain_public(seen, laid, table):
    rules, racks, draws = seen.rules, other_racks(seen), draws_left(seen)
    return {
        **{f"shortest_rack_at_most_{size}": min(racks) <= size for size in (1, 2, 3, 5, 8)},
        "shortest_rack": min(racks) / 14,
        "inverse_shortest_rack": 1 / min(racks),
        "sum_of_inverse_racks": sum(1 / size for size in racks),
        "mean_rack": sum(racks) / len(racks) / 14,
        "share_opened": (sum(seen.opened) - seen.position.opened) / len(racks),
        "next_rack": racks[0] / 14,
        "more_than_two_seats": len(racks) > 1,
        "seats": (len(racks) - 1) / 2,
        **{f"draws_at_most_{count}": draws <= count for count in (0, 1, 2, 4)},
        "draws": draws / 20,
        "sqrt_draws": sqrt(draws) / 3,
        "pool": sum(seen.stack_sizes) / 60,
        "draw_always": rules.draw != "if-no-play",
        "rearrange_free": rules.rearrange == "free",
        "table_on_opening": rules.table_on_opening,
        "opening_sum": rules.opening == "sum",
        "opening_minimum": (rules.opening_minimum - 30) / 30,
        "joker_penalty": (rules.joker_penalty - 30) / 30,
        "copies": rules.tiles == 160,
    }


@cache
def meld_faces(meld):
    """The faces that fit this meld, that free its joker, and that it can spare."""
    if meld.kind == "group":
        fit = {t for t in NUMBERED if getattr(read_meld((*meld, t)), "kind", "") == "group"}
        fit |= {t for t in NUMBERED for row in ((t, *meld), (*meld, t)) if read_meld(row) == row}
        spare = set(meld) if len(meld) == 4 else set()
    else:
        faces = sorted({*meld, *meld.stands_for} - {JOKER})
        # A tile fits if it ends a run and the rest is one too, whether the same or the other half.
        fit = {t for t in NUMBERED if getattr(read_meld((*faces, t)), "kind", "") == "run"}
        fit |= {face for i, face in enumerate(faces) if i + 1 >= 3 and len(faces) - i >= 3}
        sides = [(i, len(meld) - i - 1) for i in range(len(meld))]
        spare = {meld[left] for left, right in sides if not {left, right} & {1, 2}}
    return fit | meld.stands_for, meld.stands_for, spare


def plain_table(seen, laid, table):
    fit, swaps, spare = ({f for meld in table for f in meld_faces(meld)[i]} for i in range(3))
    old_fit, _, old_spare = ({f for m in seen.table for f in meld_faces(m)[i]} for i in range(3))
    shortest, meldable = min(other_racks(seen)), thirds(set(table.tiles))
    return {
        "size": len(table.tiles) / 40,
        "jokers": table.tiles.count(JOKER),
        "laid": len(laid) / 10,
        "sqrt_laid": sqrt(len(laid)) / 2,
        "jokers_laid": laid.count(JOKER),
        "fit_chance": chance(seen, fit) * 3,
        "new_fit_chance": chance(seen, fit - old_fit) * 5,
        "fit_chance_per_tile": chance(seen, fit) * 3 / shortest,
        "new_fit_chance_per_tile": chance(seen, fit - old_fit) * 5 / shortest,
        "swap_chance": chance(seen, swaps) * 10,
        "spare_faces": len(spare) / 8,
        "new_spare_faces": len(spare - old_spare) / 4,
        "meldable_chance": chance(seen, meldable) * 2,
        "all_meldable_chance": chance(seen, meldable) ** shortest * 2,
        "new_meldable_chance": chance(seen, meldable - thirds(set(seen.table.tiles))) * 5,
        "spare_meldable_chance": chance(seen, thirds(spare | duplicates(table.tiles))) * 3,
        "joker_chance": chance(seen, {JOKER}) * 30,
    }


def plain_stuck(seen, laid, table):
    fullest = solve(Position(seen.table, seen.rack), seen.rules, tidy=False)
    stuck, tiles = seen.rack.without(fullest.tiles if fullest else ()), seen.table.tiles + seen.rack
    faces, twice = set(tiles), duplicates(tiles)
    outs = [
        {
            draw
            for draw in PARTNERS.get(tile, ())
            if any(triple <= faces | {draw} for triple in TRIPLES if tile in triple)
        }
        for tile in stuck
    ]
    return {
        "tiles": len(stuck) / 8,
        "sqrt_tiles": sqrt(len(stuck)) / 2,
        **{f"at_most_{count}": len(stuck) <= count for count in range(4)},
        "points": seen.rules.total(stuck) / 50,
        "isolated_faces": len(set(stuck) - thirds(faces)) / 3,
        "all_isolated_faces": len(faces - thirds(faces)) / 3,
        "isolated_duplicates": len(twice - thirds(twice)) / 6,
        "out_chance": chance(seen, set().union(*outs)) * 3,
        "hardest_out_chance": min([1, *(chance(seen, each) * 8 for each in outs)]),
        "difficulty": sum(1 / (1 + 30 * chance(seen, each)) for each in outs) / 2,
        "meldable_chance": chance(seen, thirds(faces)) * 2,
        "uncontested_chance": chance(seen, thirds(faces) - faces | thirds(twice)) * 2,
        "all_tiles": len(tiles) / 50,
        "all_jokers": tiles.count(JOKER),
    }


PLAIN = {
    "action": plain_action,
    "held": plain_held,
    "public": plain_public,
    "rival": plain_rival,
    "table": plain_table,
    "stuck": plain_stuck,
}


@cache
def decisions():
    """Candidates from rounds under random rules: a view, tiles laid, the table after, features."""
    found = []
    for seed in range(24):
        random = Random(seed)
        # The definitions here know the presets' melds. test_house_rules.py has the others.
        rules = replace(random_rules(random), one_after_13=False, locked_jokers=False)
        state = Round.deal(rules, shuffled(rules, seed), random.randint(2, rules.max_seats))
        while not state.over:
            seen = view(state, state.turn)
            best = seen.phase == "play" and solve(seen.position, rules, tidy=False)
            if best and (random.random() < 0.2 or len(best.tiles) == len(seen.rack)):
                candidates = candidate_plays(seen, best)[:3]
                rows = by_name(seen, FeatureRows(seen).for_plays(candidates, best))
                found += [(seen, *c[:2], row) for c, row in zip(candidates, rows, strict=True)]
            elif seen.phase == "discard" and random.random() < 0.1:
                found.append((seen, Tiles(), seen.table, discard_features(seen, seen.rack[:1])[0]))
            elif random.random() < 0.05:
                other = view(state, state.turn - 1 if state.turn else 1)
                [row] = by_name(other, FeatureRows(other).for_waiting())
                found.append((other, Tiles(), other.table, row))
            state = state.apply(state.turn, make_bot("baseline").act(seen))
    return found


def group_of(row, group):
    return {name[len(group) + 1 :]: row[name] for name in row if name.startswith(f"{group}.")}


def assert_agree(pairs):
    """Each pair of features and their definitions agrees, and no feature is the same in all."""
    for features, expected, where in pairs:
        expected = {name: float(value) for name, value in expected.items()}
        assert features == pytest.approx(expected, abs=1e-5), where
    assert [name for name in pairs[0][0] if len({pair[0][name] for pair in pairs}) == 1] == []


def test_every_group_has_a_definition():
    groups = {name.partition(".")[0] for names in FEATURE_NAMES.values() for name in names}
    assert groups == {*PLAIN, "rack", "routes"}  # The last is in test_routes.py.


@pytest.mark.parametrize("group", PLAIN)
def test_features_in_real_rounds(group):
    assert_agree(
        [
            (features, PLAIN[group](seen, laid, table), (seen, laid))
            for seen, laid, table, row in decisions()
            if (features := group_of(row, group))
        ]
    )


# The rack's features are estimates, but exact ones with an empty table and no joker on the rack.
# `test_rack_search.py` has worked positions with a table.

RUNS = [
    [Tile.of(colour, number) for number in range(low, high + 1)]
    for colour, (low, high) in product(range(4), combinations(range(1, 14), 2))
    if high - low >= 2
]
GROUPS = [list(s) for n in (3, 4) for i in range(13) for s in combinations(NUMBERED[i::13], n)]


def value(tiles):
    return sum(tile.number for tile in tiles)


def less(rack, tiles):
    return tuple(Tiles(rack).without(tiles))


@cache
def melds_in(rack):
    return [meld for meld in RUNS + GROUPS if set(meld) <= set(rack)]


@cache
def near_melds_in(rack):
    """Each set of rack tiles that one more tile would make a meld, with all such tiles."""
    found = {}
    for meld in RUNS + GROUPS:
        for lacking in meld if len(set(meld) - set(rack)) <= 1 else ():
            if set(meld) - {lacking} <= set(rack):
                found.setdefault(less(meld, [lacking]), {JOKER}).add(lacking)
    return found


@cache
def leftovers(rack, opening=0):
    """Everything that some play, or none, could leave of this rack."""
    melds = [meld for meld in melds_in(rack) if value(meld) >= opening]
    return {rack}.union(*(leftovers(less(rack, meld)) for meld in melds))


def deadwood_after(rack, draw):
    """The least deadwood of the plays that lay this draw."""
    rests = [less(rack, tiles) for tiles, outs in near_melds_in(rack).items() if draw in outs]
    return min((len(left) for rest in rests for left in leftovers(rest)), default=99)


def within(seen, faces, draws):
    return 1 - (1 - chance(seen, faces)) ** min(draws, draws_left(seen))


@cache
def expected_laid(seen, rack, measure, draws):
    """The most that melds lay, where one that lacks a tile counts by the chance of drawing it."""
    parts = [(meld, 1) for meld in melds_in(rack)]
    near = near_melds_in(rack).items()
    parts += [(tiles, within(seen, outs, draws)) for tiles, outs in near if len(tiles) < 5]
    return max(
        (
            measure(tiles) * odds + expected_laid(seen, less(rack, tiles), measure, draws)
            for tiles, odds in parts
        ),
        default=0,
    )


def plain_rack(seen, rack):
    opening = 0 if seen.position.opened else seen.rules.opening_minimum
    firsts = [meld for meld in melds_in(rack) if value(meld) >= opening] if opening else [()]
    opening_outs = {
        draw
        for tiles, outs in near_melds_in(rack).items()
        for draw in outs - {JOKER}
        if value([*tiles, draw]) >= opening
    }
    opening_chance = chance(seen, opening_outs and opening_outs | {JOKER})
    shortest_openings = [
        meld
        for meld in RUNS + GROUPS
        if value(meld) >= opening and (len(meld) == 3 or value(meld[1:]) < opening)
    ]
    potential = sum(
        prod(max(within(seen, {face}, 10), 0.01) for face in meld if face not in rack)
        for meld in shortest_openings
    )

    def left(firsts, measure, draws):
        laid = (measure(m) + expected_laid(seen, less(rack, m), measure, draws) for m in firsts)
        return measure(rack) - max(laid, default=0)

    def down_to(firsts, tiles):
        rests = [less(rack, meld) for meld in firsts]
        draws = {*NUMBERED, JOKER}
        return chance(seen, {d for d in draws for r in rests if deadwood_after(r, d) <= tiles})

    deadwood, points = (min(map(by, leftovers(rack, opening))) for by in (len, value))
    free = min(map(len, leftovers(rack)))
    cheapest = min(leftovers(rack), key=value)
    return {
        "progress_chance": (down_to(firsts, max(deadwood - 1, 0)) if firsts else opening_chance)
        * 4,
        "size": len(rack) / 14,
        "points": value(rack) / 100,
        "unopened": not seen.position.opened,
        "can_open": bool(firsts),
        "opening_chance": 0 if firsts else opening_chance * 6,
        "opening_potential": 0 if firsts else log1p(potential),
        "deadwood": deadwood / 7,
        "deadwood_points": points / 50,
        "sqrt_deadwood_points": sqrt(points) / 7,
        "deadwood_soon": left(firsts, len, 3) / 7,
        "deadwood_later": left(firsts, len, 10) / 7,
        "deadwood_points_later": left(firsts, value, 10) / 50,
        "free_deadwood": free / 7,
        "free_deadwood_points": value(cheapest) / 50,
        "free_deadwood_soon": left([()], len, 3) / 7,
        "free_deadwood_later": left([()], len, 10) / 7,
        "free_deadwood_points_later": left([()], value, 10) / 50,
        "sqrt_free_deadwood_soon": sqrt(left([()], len, 3)) / 2,
        "sqrt_free_deadwood_later": sqrt(left([()], len, 10)) / 2,
        "free_deadwood_partner_chance": chance(seen, {p for t in cheapest for p in PARTNERS[t]})
        * 2,
        "free_deadwood_pairs": sum(
            len(PARTNERS[tile] & set(cheapest[:i])) for i, tile in enumerate(cheapest)
        )
        / 5,
        "free_deadwood_duplicates": len(duplicates(cheapest)),
        "free_deadwood_highest": max((tile.number for tile in cheapest), default=0) / 13,
        **{f"free_gain_{k}_chance": down_to([()], free - k) * 4 for k in range(4)},
        **{f"deadwood_at_most_{k}": deadwood <= k for k in range(7)},
        **{
            f"sqrt_within_{k}_chance": 2 if deadwood <= k else sqrt(down_to(firsts, k)) * 2
            for k in range(5)
        },
        **{f"down_to_{k}_chance": 0 if deadwood <= k else down_to(firsts, k) * 4 for k in range(5)},
    }


def test_rack_features_with_an_empty_table():
    pairs = []
    for seed in range(120):
        random = Random(seed)
        tiles = [tile for tile in NUMBERED * 2 if 7 <= tile.number <= 11]
        thrown, *rack = random.sample(tiles, random.randint(4, 10))
        if seed % 10 == 0:  # Few racks are this near to going out by chance.
            rack = rack[: seed % 3] + random.choice(GROUPS[:6])
        rack = tuple(sorted(rack, key=lambda tile: (tile.number, tile)))
        lowest = min(map(value, leftovers(rack)))
        if sum(value(left) == lowest for left in leftovers(rack)) > 1:
            continue  # Either could be taken as the deadwood.
        seen = seat_view(
            str(Tiles((*rack, thrown))),
            opened=random.random() < 0.5,
            phase="discard",
            stack_sizes=(random.randrange(30),),
        )
        features = group_of(discard_features(seen, [thrown])[0], "rack")
        assert features.pop("jokers") == 0
        pairs.append((features, plain_rack(seen, rack), (rack, seen.opened)))
    assert_agree(pairs)


@pytest.mark.parametrize(
    ("rack", "table", "opened", "jokers", "deadwood", "points"),
    [
        ("R5 R7 J K1", "", True, 1, 1, 1),
        ("J J K1", "", True, 2, 0, 0),
        ("R5 R7 J K1", "", False, 1, 4, 38),
        ("R9 R11 J K1", "", False, 1, 1, 1),
        ("R8 R9 K1", "R5 R6 R7", True, 0, 1, 1),
        ("Y2 B2 K9", "K2 K3 K4 K5", True, 0, 1, 9),
        ("R6 K9 K10", "R5 J R7", True, 0, 0, 0),
        ("Y2 B2 R5 Y5", "K2 K3 K4 K5", True, 0, 2, 4),
        ("Y2 B2 R6 Y6", "K2 K3 K4 K5 K6", True, 0, 0, 0),
    ],
)
def test_deadwood_with_jokers_and_a_table(rack, table, opened, jokers, deadwood, points):
    seen = seat_view(f"{rack} B13", table, opened=opened, phase="discard")
    [row] = discard_features(seen, parse_tiles("B13"))
    found = row["rack.jokers"], row["rack.deadwood"] * 7, row["rack.deadwood_points"] * 50
    assert found == pytest.approx((jokers, deadwood, points))
