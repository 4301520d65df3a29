"""A tournament's win rates and points as a picture."""

from pathlib import Path

from ..extras import needs_extra
from .entrants import ArenaError
from .results import Results

with needs_extra("plot"):
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter


def require_writable(path: Path) -> None:
    """Refuse a path before the games are played, not after."""
    kinds = FigureCanvasBase.get_supported_filetypes()
    if path.suffix.lower().removeprefix(".") not in kinds:
        raise ArenaError(f"Cannot plot to {path}: end its name in .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise ArenaError(f"Cannot plot to {path}: there is no folder {path.parent}.")


def save_plot(results: Results, path: Path) -> None:
    figure = Figure(figsize=(9, 1.6 + 0.5 * len(results.players)), layout="constrained")
    wins, points = figure.subplots(1, 2, sharey=True)
    for row, record in enumerate(results.players):
        wins.barh(row, record.win_rate, 0.6, color="#6aa58a")
        wins.hlines(row, *record.win_interval, color="black")
        points.barh(row, record.points, 0.6, color="#d9a75f")
        if record.points_interval:
            points.hlines(row, *record.points_interval, color="black")
    wins.axvline(1 / len(results.players), color="grey", linestyle=":")
    wins.set_yticks(range(len(results.players)), [record.bot for record in results.players])
    wins.invert_yaxis()
    wins.set(xlim=(0, 1), xlabel="Games won")
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    points.set_xlabel(results.points_label)
    figure.suptitle(f"{results.games:,} games, with 95% intervals")
    figure.savefig(path)
