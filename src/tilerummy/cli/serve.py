"""`rummy` and `rummy serve`: their options. `launch` does the work, and is slow to import."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

Data = Annotated[
    Path | None,
    typer.Option(
        envvar="TILERUMMY_DATA",
        file_okay=False,
        help="The folder of saved games. By default, one in your user's data folder.",
    ),
]


def play(context: typer.Context, data: Data = None) -> None:
    """Tile Rummy. With no command, start the game and open it in the browser."""
    if context.invoked_subcommand is None:
        with _loading():
            from .launch import launch

        launch(data, browser=True)
    context.obj = data


@app.command()
def serve(
    context: typer.Context,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. By default, 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default, the last one used, or a free one."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let devices on your home network play too.")
    ] = False,
    database: Annotated[
        str | None,
        typer.Option(
            envvar="TILERUMMY_DATABASE",
            metavar="URL",
            help="sqlite:///FILE or postgresql://USER@HOST/NAME, in place of the data folder's.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where players find the game, if behind a proxy."),
    ] = None,
    data: Data = None,
) -> None:
    """Start the game without opening a browser."""
    if lan and host:
        raise typer.BadParameter("--lan listens on every address, so it takes no --host.")
    with _loading():
        from .launch import launch

    host = "0.0.0.0" if lan else host
    launch(data or context.obj, host=host, port=port, database=database, public_url=public_url)


@contextmanager
def _loading() -> Iterator[None]:
    start_compiling()
    gc.disable()  # Imports leave little garbage, and looking for it is a tenth of their time.
    try:
        yield
    finally:
        gc.enable()


def start_compiling() -> None:
    """On a new install this takes longest, so it begins before the server is even imported."""
    from ..solver import precompile

    precompile.start("tilerummy.solver", "tilerummy.solver:warm_up", urgent=True)
    # Only `expert` and the coach need these.
    precompile.start("tilerummy.bots", "tilerummy.bots.expert.kernels:load_kernels", urgent=False)
