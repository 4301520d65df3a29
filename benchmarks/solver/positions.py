"""Positions to time the solver on, all made from a seed."""

from collections import Counter
from random import Random

from tilerummy import Position, solve
from tilerummy.rules import JOKER, Discard, Lay, Round, Table, Tile, Tiles, read_meld, shuffled
from tilerummy.rules.shapes import meld_shapes


def from_games(rules, rng: Random, count, unopened=False):
    """What players face in rounds where two to four always lay the most that they can.

    Those who have yet to open are left out, unless `unopened`.
    """
    found = []
    while len(found) < 3 * count:
        game = Round.deal(rules, shuffled(rules, rng.getrandbits(64)), rng.randint(2, 4))
        while not game.over:
            action = game.timeout_action()
            if game.phase == "play":
                position = game.position(game.turn)
                found += [position] * (position.opened or unopened)
                if play := solve(position, rules):
                    action = Lay(play.table)
            elif game.phase == "discard":
                action = Discard(
                    rng.choice([t for t in game.racks[game.turn] if t != JOKER] or [JOKER])
                )
            game = game.apply(game.turn, action)
    return rng.sample(found, count)


def hard(rules, rng: Random, count):
    """45 to 90 table tiles, racks up to 30, both jokers, and half of them unable to go out."""
    found = {True: [], False: []}
    while min(map(len, found.values())) < count // 2:
        table = random_table(rules, rng, rng.randint(45, 90))
        rest = rules.tile_set().without(table.tiles)
        numbered = [tile for tile in rest if tile != JOKER]
        jokers = [JOKER] * rest.count(JOKER)
        rack = rng.sample(numbered, min(len(numbered), rng.randint(10, 30) - len(jokers))) + jokers
        if 45 <= len(table.tiles) <= 90:
            position = Position(table, Tiles(rack))
            play = solve(position, rules, tidy=False)
            found[bool(play) and len(play.tiles) == len(rack)].append(position)
    return [position for half in found.values() for position in half[: count // 2]]


def random_table(rules, rng: Random, size, longest=5, joker_chance=0.05):
    """Random melds of about so many tiles, or as many as fit."""
    box, melds = rules.tile_set(), []
    for _ in range(2000):
        if sum(map(len, melds)) >= size:
            break
        if meld := random_meld(rules, box, rng, longest, joker_chance):
            melds.append(meld)
            box = box.without(meld)
    return Table(melds)


def random_meld(rules, box, rng: Random, longest, joker_chance):
    """A meld made from these tiles, or None if the one tried is not there."""
    if rng.random() < 0.5:
        size, colour = rng.randint(3, longest), rng.randrange(4)
        numbers = meld_shapes(rules).run_order
        start = rng.randint(0, len(numbers) - size)
        row = [Tile.of(colour, number) for number in numbers[start : start + size]]
    else:
        number = rng.randint(1, 13)
        row = [Tile.of(colour, number) for colour in rng.sample(range(4), rng.randint(3, 4))]
    while rng.random() < joker_chance:
        row[rng.randrange(len(row))] = JOKER
    return read_meld(row, rules) if Counter(row) <= Counter(box) else None
