"""`rummy solve` and `rummy check`, for one position or a file of them."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

import typer

from ..queries import Json, QueryError, answer_check, read_query
from ..rules import InputError, house_rules
from ..rules.errors import N_, excerpt
from ..words import Words, error_message, words

app = typer.Typer()

ILLEGAL, BAD_INPUT = 1, 2


class Language(StrEnum):
    EN = "en"
    EL = "el"


TableText = Annotated[
    str | None, typer.Option("--table", help='The melds, such as "R6 R7 R8 | K5 B5 J".')
]
RackText = Annotated[str | None, typer.Option("--rack", help='Your tiles, such as "R9 Y2".')]
Unopened = Annotated[bool, typer.Option("--unopened", help="You have not yet opened.")]
Preset = Annotated[str, typer.Option("--rules", metavar="greek|classic", help="The preset.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="A house rule, such as tiles=160."),
]
Batch = Annotated[
    typer.FileBinaryRead | None,
    typer.Option("--batch", help="JSON Lines, one position a line; - is standard input."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Answer with one line of JSON.")]
Lang = Annotated[
    Language | None,
    typer.Option("--lang", case_sensitive=False, help="By default, that of your locale."),
]


@app.command()
def check(
    table: TableText = None,
    rack: RackText = None,
    after: Annotated[str | None, typer.Option(help="The table after the play.")] = None,
    unopened: Unopened = False,
    rules: Preset = "greek",
    option: Options = None,
    batch: Batch = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Say whether a play is legal, and if not, why. An illegal play exits with status 1."""
    catalogue = _catalogue(lang)
    with _reporting(catalogue, as_json):
        query = _query(batch, rules, option, unopened, table=table, rack=rack, after=after)
        if batch:
            _run_batch(batch, query, answer_check, catalogue)
            return
        verdict = answer_check(query, catalogue)
    if as_json:
        _print_json(verdict)
    elif verdict["legal"]:
        typer.secho(catalogue.gettext("This play is legal."))
    else:
        typer.secho(catalogue.gettext("This play is not legal."))
        for problem in verdict["problems"]:
            typer.echo(f"- {problem['message']}")
    if not verdict["legal"]:
        raise typer.Exit(ILLEGAL)


def _catalogue(lang: Language | None) -> Words:
    locale = next(filter(None, map(os.getenv, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return words(lang or ("el" if locale.startswith("el") else "en"))


def _query(
    batch: object, preset: str, options: list[str] | None, unopened: bool, **texts: str | None
) -> Json:
    """The command's options as a query. In a batch they are the defaults of each line."""
    for name, text in texts.items():
        if batch and text is not None:
            raise QueryError(N_("Give either --batch or --{name}, not both."), name=name)
        if not batch and text is None and name != "table":
            raise QueryError(N_("Give --{name}, or a file with --batch."), name=name)
    changes = {}
    for option in options or []:
        name, equals, changes[name] = option.partition("=")
        if not equals:
            raise QueryError(N_("Write “{text}” as NAME=VALUE."), text=excerpt(option))
    house_rules(preset, changes)  # Refuse a wrong option once, not on every line.
    return {"rules": preset, "options": changes, "opened": not unopened, **texts}


def _run_batch(
    lines: Iterable[bytes], defaults: Json, answer: Callable[[Json, Words], Json], catalogue: Words
) -> None:
    failed = False
    for number, line in enumerate(lines, 1):
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        try:
            _print_json(answer(_with_defaults(read_query(line), defaults), catalogue))
        except InputError as error:
            failed = True
            _print_json({"error": error_message(error, catalogue), "line": number})
    if failed:
        raise typer.Exit(BAD_INPUT)


def _with_defaults(query: Json, defaults: Json) -> Json:
    merged = defaults | {key: value for key, value in query.items() if value is not None}
    if isinstance(merged["options"], dict):
        merged["options"] = defaults["options"] | merged["options"]
    return merged


@contextmanager
def _reporting(catalogue: Words, as_json: bool) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if as_json:
            _print_json({"error": error_message(error, catalogue)})
        else:
            typer.echo(error_message(error, catalogue), err=True)
        raise typer.Exit(BAD_INPUT) from None


def _print_json(answer: Json) -> None:
    # As bytes, because JSON is UTF-8 whatever the terminal's encoding.
    typer.echo(json.dumps(answer, ensure_ascii=False).encode())
