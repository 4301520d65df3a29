"""Reshuffling what a seat cannot see changes no byte that is sent to it."""

import re
from random import Random

import pytest

from tests.support.games import random_action, random_rules
from tests.support.people import command_for
from tilerummy.rules import Discard, Draw, Lay, Round, Take, shuffled, view
from tilerummy.rules.options import CHOICES
from tilerummy.rules.round import RACK_SIZE

SEATS = ("Ann", "Bob", "Cy")


def scripted_game(rules, order, rng):
    """Some turns, and for each seat the places in `order` of the tiles that it gets to see."""
    state, moves, public = Round.deal(rules, order, len(SEATS)), [], set()
    held = [list(range(seat * RACK_SIZE, (seat + 1) * RACK_SIZE)) for seat in range(len(SEATS))]
    own = [set(places) for places in held]
    while len(moves) < 36:
        seat, action = state.turn, random_action(view(state, state.turn), rng)
        after = state.apply(seat, action)
        if isinstance(action, Lay | Discard):
            for tile in state.racks[seat].without(after.racks[seat]):
                place = next(place for place in held[seat] if order[place] == tile)
                held[seat].remove(place)
                public.add(place)
        elif isinstance(action, Take):
            held[seat].append(next(place for place in public if order[place] == state.discards[-1]))
        elif isinstance(action, Draw):
            later = sum(map(len, Round.deal(rules, order, len(SEATS)).stacks[action.stack + 1 :]))
            place = len(order) - later - len(state.stacks[action.stack])
            held[seat].append(place)
            own[seat].add(place)
        moves.append((seat, action))
        state = after
    return moves, public, own


def reshuffled(order, known, rng):
    hidden = [place for place in range(len(order)) if place not in known]
    faces = dict(zip(hidden, rng.sample([order[p] for p in hidden], len(hidden)), strict=True))
    return [faces.get(place, tile) for place, tile in enumerate(order)]


def transcript(server, person, order, options, moves, viewer):
    """All that `viewer` is sent. Before each move, the mover drafts a tile from their rack."""
    table = server.deal(" ".join(map(str, order)), SEATS, options=options)
    tabs = {name: person(name).open(table) for name in (*SEATS, None)}
    for seat, action in moves:
        tab = tabs[SEATS[seat]]
        state = tab.sync()
        tab.send(
            type="draft", serial=0, table=[*state["round"]["table"], [min(state["you"]["rack"])]]
        )
        tab.do(**command_for(action), id=f"c{state['revision']}")
    tabs[viewer].sync()
    late = person(viewer).open(table)
    heard = "\n".join(tabs[viewer].heard + late.heard).replace(table, "ID")
    return re.sub(r'(?<=_ms":)\d+', "TIME", heard)


@pytest.mark.parametrize(("seed", "viewer"), list(enumerate([*SEATS, None])))
def test_hidden_tiles_leave_no_trace(server, person, seed, viewer):
    rng = Random(seed)
    rules = random_rules(rng)
    options = {name: getattr(rules, name) for name in CHOICES}
    order = shuffled(rules, seed)
    moves, public, own = scripted_game(rules, order, rng)
    other = reshuffled(order, public | (own[SEATS.index(viewer)] if viewer else set()), rng)
    assert other != list(order)

    first, second = (transcript(server, person, o, options, moves, viewer) for o in (order, other))
    assert first == second and '"type":"draft"' in first
