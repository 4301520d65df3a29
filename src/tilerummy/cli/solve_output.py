"""A play as a person reads it in a terminal."""

import os

import typer

from ..queries import SolveAnswer
from ..words import Words

# From the fixed part of the 256-colour palette, which no terminal theme changes.
_INKS = {"R": 160, "Y": 172, "K": 16, "B": 26, "J": 90}
_IVORY = 230


def print_play(answer: SolveAnswer, words: Words) -> None:
    if not answer["tiles"]:
        typer.echo(words.gettext("Nothing can be played."))
        return
    count, points = answer["tiles"], answer.get("opening_value") or answer["points"]
    heading = words.ngettext("Lay {count} tile ({points}):", "Lay {count} tiles ({points}):", count)
    worth = words.ngettext("{count} point", "{count} points", points).format(count=points)
    if "opening_value" in answer:
        worth = words.gettext("the opening is worth {points}").format(points=worth)
    typer.echo(f"{heading.format(count=count, points=worth)} {_coloured(answer['laid'])}\n")
    for number, step in enumerate(answer["steps"], 1):
        typer.echo(f"{number}. {step['message']}")
    typer.echo("\n" + words.gettext("The table afterwards:"))
    for meld in answer["table"].split(" | "):
        typer.echo(f"  {_coloured(meld.split())}")


def _coloured(tiles: list[str]) -> str:
    """Tiles on ivory, so that black shows on a dark terminal. `echo` strips this from a pipe."""
    if os.getenv("NO_COLOR"):
        return " ".join(tiles)
    return " ".join(typer.style(tile, fg=_INKS[tile[0]], bg=_IVORY, bold=True) for tile in tiles)
