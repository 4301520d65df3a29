"""Reshuffling what a seat cannot see changes no byte that is sent to it."""

import json
import re
from itertools import pairwise
from random import Random

import pytest

from tests.support.games import random_action, random_rules
from tests.support.people import command_for
from tests.support.push import PushService
from tests.support.server import secret_of
from tilerummy.rules import Discard, Draw, Lay, Round, Take, house_rules, shuffled, view
from tilerummy.rules.options import CHOICES
from tilerummy.rules.round import RACK_SIZE
from tilerummy.store.entries import Note
from tilerummy.tables.ids import new_id
from tilerummy.web.players import hashed

SEATS = ("Ann", "Bob", "Cy")


def scripted_game(rules, order, rng, length=36):
    """Some turns, and for each seat the places in `order` of the tiles that it gets to see."""
    state, moves, public = Round.deal(rules, order, len(SEATS)), [], set()
    held = [list(range(seat * RACK_SIZE, (seat + 1) * RACK_SIZE)) for seat in range(len(SEATS))]
    own = [set(places) for places in held]
    while len(moves) < length:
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


def masked(text):
    """Without the times, which differ from one run to the next."""
    return re.sub(r'(?<=_ms":) ?\d+|\b\d{13}\b', "TIME", text)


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
    return masked("\n".join(tabs[viewer].heard + late.heard).replace(table, "ID"))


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


def with_time_outs(moves):
    """The same moves, with each of Ann's turns saved as one that ran out."""
    for (before, _), (seat, action) in pairwise([(None, None), *moves]):
        if seat == 0 != before:
            yield Note(type="timed_out", seat=0)
        yield seat, action


def told_while_away(server, person, order, options, moves, viewer):
    """All that reaches a player of a table in days who has missed the game so far."""
    server.family = new_id()
    names = SEATS if viewer else (*SEATS, None)
    people = {name: person(name) for name in names}
    me = people[viewer]
    # The last move is made now. It ends a turn, and begins that of `viewer` if they play.
    last = max(
        number
        for number, ((mover, _), (following, _)) in enumerate(pairwise(moves))
        if mover != following and viewer in (None, SEATS[following])
    )
    order, earlier = " ".join(map(str, order)), [*with_time_outs(moves[:last])]
    table = server.deal(order, SEATS, earlier, options=options, turn_days=3)
    code = people["Ann"].code(table)
    with PushService() as service:
        server.push_to(service)
        inbox = service.subscribe(me.visit())
        mover = people[SEATS[moves[last][0]]].open(table)
        mover.do("say", text="your move", id="said")
        mover.do(**command_for(moves[last][1]))
        pushed = [inbox.next().message] if viewer else []
    tab = me.open(table, visible=False)
    if viewer:
        tab.listen()
    pages = [f"/join/{code}", f"/t/{table}", f"/api/invitations/{code}", "/api/profile/download"]
    pages += ["/api/home", "/api/tables", "/api/record", "/api/results"]
    answers = [me.http.get(path).raise_for_status().text for path in pages]
    told = "\n".join([*tab.heard, *answers, *map(json.dumps, pushed)])
    for name in SEATS:
        assert hashed(secret_of(name, server.family))[:8] not in told
    return masked(told.replace(table, "ID").replace(code, "CODE"))


@pytest.mark.parametrize(("seed", "viewer"), [(0, "Ann"), (1, "Cy"), (2, None)])
def test_nor_in_chat_catch_up_notifications_previews_or_the_download(server, person, seed, viewer):
    # With no discards, a tile that was drawn for Ann stays hidden.
    rules, rng = house_rules("greek", {"discard": False}), Random(seed)
    order = shuffled(rules, seed)
    moves, public, own = scripted_game(rules, order, rng, 12)
    other = reshuffled(order, public | (own[SEATS.index(viewer)] if viewer else set()), rng)
    first, second = (
        told_while_away(server, person, o, {"discard": False}, moves, viewer)
        for o in (order, other)
    )
    assert first == second and "og:title" in first
    assert ("your move" in first) == bool(viewer)
    assert ('"by":"timer"' in first) == (viewer == "Ann")
