"""Saying things in the command's language."""

from typing import NoReturn

import typer

from .language import catalogue


def translated(template: str, /, **values: object) -> str:
    return catalogue().gettext(template).format(**values)


def say(template: str, err: bool = False, **values: object) -> None:
    typer.echo(translated(template, **values), err=err)


def fail(template: str, /, **values: object) -> NoReturn:
    say(template, err=True, **values)
    raise typer.Exit(1)
