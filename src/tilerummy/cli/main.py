"""The `rummy` command, put together from its subcommands."""

import typer

from . import serve, solve

app = typer.Typer(add_completion=False, help="Tile Rummy: the game, a solver and a bot arena.")
app.add_typer(serve.app)
app.add_typer(solve.app)
