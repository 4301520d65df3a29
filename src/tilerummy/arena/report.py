"""A tournament's results for the terminal."""

from rich.table import Column, Table
from rich.text import Text

from .results import Results


def results_table(results: Results) -> Table:
    headings = ("Wins", "95% interval", results.points_label, "95% interval", "Forfeits")
    # Folded, since some code pages have no ellipsis with which to cut a cell short.
    table = Table(
        Column("Bot", overflow="fold"),
        *(Column(heading, justify="right", overflow="fold") for heading in headings),
        caption=f"{results.games:,} games: {results.deals:,} deals from every seat, "
        f"seed {results.seed}",
    )
    for record in results.players:
        table.add_row(
            Text(record.bot),
            f"{record.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*record.win_interval),
            f"{record.points:.1f}",
            "{:.1f} to {:.1f}".format(*record.points_interval) if record.points_interval else "",
            str(record.forfeits),
        )
    return table


def forfeit_lines(results: Results) -> list[str]:
    """Each bot's first forfeit. A broken bot would otherwise fill the screen with the same one."""
    firsts = {forfeit.player: forfeit for forfeit in reversed(results.forfeits)}
    return [
        f"{first.bot} forfeited {results.players[player].forfeits} of {results.games} games. "
        f"In deal {first.deal}, seat {first.seat}, it {first.reason}"
        for player, first in sorted(firsts.items())
    ]
