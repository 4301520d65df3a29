"""`rummy serve`."""

import typer

app = typer.Typer()


@app.command()
def serve(host: str = "127.0.0.1", port: int = 8642) -> None:
    """Serve the game without opening a browser."""
    import uvicorn

    from ..web.app import create_app

    uvicorn.run(create_app(), host=host, port=port)
