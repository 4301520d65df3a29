"""Positions, puzzles and reviews in the form that their pages read. docs/coach.md describes it."""

from collections.abc import Sequence
from dataclasses import asdict

from ... import coach
from ...queries import Json
from ...rules import PRESETS, Round, Rules, Tiles
from ...rules.tiles import names
from ...tables.history import PlayedRound


def position_json(rules: Rules, table: Sequence[Tiles], rack: Tiles, opened: bool) -> Json:
    return {**_rules(rules), "table": _rows(table), "rack": names(rack), "opened": opened}


def puzzle_json(puzzle: coach.Puzzle) -> Json:
    start = puzzle.position
    position = position_json(puzzle.rules, start.table, start.rack, start.opened)
    return {"position": position, "grade": puzzle.grade, "cuts": puzzle.cuts}


def review_json(played: PlayedRound) -> Json:
    turns = coach.review(played.start, played.moves)
    return {
        "round": played.number,
        **_rules(played.start.rules),
        "seats": [
            {"kind": "bot" if who.bot else "person", "name": who.name, "mine": n in played.my_seats}
            for n, who in enumerate(played.players)
        ],
        "turns": list(map(_turn, turns)),
        "frames": [_frame(played.start), *(_frame(turn.after) for turn in turns)],
    }


def _turn(turn: coach.Turn) -> Json:
    return {
        "seat": turn.seat,
        "opened": turn.before.opened[turn.seat],
        "laid": names(turn.laid),
        "drawn": turn.drawn and str(turn.drawn),
        "discarded": turn.discarded and str(turn.discarded),
        "most": len(turn.fullest),
        "mark": turn.mark,
    }


def _frame(state: Round) -> Json:
    racks = [Tiles(sorted(rack)) for rack in state.racks]
    return {"table": _rows(state.table), "racks": _rows(racks)}


def _rules(rules: Rules) -> Json:
    """The nearest preset, and the options that differ from it."""
    changes = {
        name: {option: v for option, v in asdict(rules).items() if v != getattr(preset, option)}
        for name, preset in PRESETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return {"rules": nearest, "options": changes[nearest]}


def _rows(rows: Sequence[Tiles]) -> list[list[str]]:
    return [names(row) for row in rows]
