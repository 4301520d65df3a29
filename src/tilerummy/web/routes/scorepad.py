"""The score pad: leftover tiles in, scores or a spreadsheet out. Nothing here is saved."""

import csv
import re
from dataclasses import asdict, replace
from functools import cache
from io import StringIO

from babel.dates import get_month_names
from fastapi import APIRouter, Request

from ...rules import (
    JOKER,
    Colour,
    InputError,
    RoundScore,
    Rules,
    Standings,
    Tile,
    standings,
)
from ...rules.errors import N_
from ...rules.scoring import score_totals
from ...words import LANGUAGES, words
from ..preferences import language
from ..protocol.scorepad import Pad, PadSheet, Rack, Spreadsheet

MAX_PAD_ROUNDS = 100

router = APIRouter(prefix="/api")


@router.post("/scorepad")
def scores(pad: Pad) -> PadSheet:
    lines, match = scored(pad)
    sheet = {"rounds": list(map(asdict, lines)), **asdict(match)}
    return PadSheet.model_validate(sheet)


@router.post("/scorepad/csv")
def spreadsheet(pad: Pad, request: Request) -> Spreadsheet:
    """A row for each player, with a column for each round."""
    lines, match = scored(pad)
    _ = words(language(request)).gettext
    text = StringIO()
    # Where the comma is the decimal mark, spreadsheets expect semicolons between cells.
    sheet = csv.writer(text, delimiter=";" if language(request) == "el" else ",")
    rounds = [_("Round {number}").format(number=n + 1) for n in range(len(lines))]
    target = [_("Reached {target}").format(target=pad.target)] if pad.target else []
    sheet.writerow([_("Player"), *rounds, _("Total"), _("Rounds won"), _("Winner"), *target])
    for seat, name in enumerate(pad.names):
        points = [line.points[seat] for line in lines]
        winner = _("yes") if seat in match.leaders else ""
        total = match.points[seat]
        reached = [_("yes") if total >= pad.target else ""] if pad.target else []
        sheet.writerow([_as_text(name), *points, total, match.rounds_won[seat], winner, *reached])
    # Without the byte order mark, Excel reads Greek letters in a legacy code page.
    return Spreadsheet(csv="\N{BYTE ORDER MARK}" + text.getvalue())


def scored(pad: Pad) -> tuple[list[RoundScore], Standings]:
    """Each round's score, and the match's. Raises `InputError` for a pad that cannot be."""
    rules = Rules(**pad.model_dump(exclude={"names", "rounds"}))
    if len(pad.rounds) > MAX_PAD_ROUNDS:
        raise InputError(N_("A score pad holds at most {most} rounds."), most=MAX_PAD_ROUNDS)
    rounds = [tuple(_total(rack, rules) for rack in racks) for racks in pad.rounds]
    for number, totals in enumerate(rounds, 1):
        if len(totals) != len(pad.names):
            raise InputError(N_("Round {number} needs one rack for each player."), number=number)
        if totals.count(0) > 1:
            template = N_("Only one player can go out in round {number}. Enter the others' tiles.")
            raise InputError(template, number=number)
    lines = [score_totals(totals, rules) for totals in rounds]
    match = standings(lines, len(pad.names), rules)
    return lines, match if lines else replace(match, leaders=())


def _total(rack: Rack, rules: Rules) -> int:
    if isinstance(rack, int):
        return rack
    return rules.total(JOKER if tile == "J" else Tile.of(Colour.RED, tile) for tile in rack)


def _as_text(name: str) -> str:
    """The name, behind an apostrophe if a spreadsheet would read it as anything but text."""
    return f"'{name}" if _not_text().match(name) else name


@cache
def _not_text() -> re.Pattern[str]:
    """How a formula, a number, a truth value or a date such as "May 5" begins."""
    months = "|".join(
        name
        for locale in LANGUAGES
        for names in (get_month_names(width, locale=locale) for width in ("wide", "abbreviated"))
        for name in names.values()
    )
    return re.compile(rf"[\W\d]|(true|false)$|({months})\W*\d", re.IGNORECASE)
