"""The `rummy` command, put together from its subcommands."""

import typer

from . import arena, serve, solve

# A traceback with local variables could show a database's password.
app = typer.Typer(add_completion=False, pretty_exceptions_show_locals=False)
app.callback(invoke_without_command=True)(serve.play)
for part in (serve, solve, arena):
    app.add_typer(part.app)
