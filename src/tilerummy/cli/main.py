"""The `rummy` command, put together from its subcommands."""

import typer

from . import arena, serve, solve

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_show_locals=False,  # They could hold a database's password.
    rich_markup_mode=None,  # Loading Rich would be most of the time that --help takes.
)
app.callback(invoke_without_command=True)(serve.play)
for part in (serve, solve, arena):
    app.add_typer(part.app)
