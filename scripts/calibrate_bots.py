"""Make a network's chances of winning true: `uv run scripts/calibrate_bots.py greek`, or `classic`.

Run it after each fit, and after any change to how the expert plays. The defaults give the shipped
lines, and `benchmarks/win_chance.py` checks them on other deals.
"""

import json
from typing import Annotated

import typer

from tilerummy.bots.expert.calibration import SEATS, lines_file
from tilerummy.bots.expert.training.calibrating import fitted_line
from tilerummy.rules import house_rules


def main(
    preset: str,
    rounds: Annotated[int, typer.Option(help="For each number of seats.")] = 1000,
    seed: int = 0,
) -> None:
    rules = house_rules(preset)
    fitted = {seats: fitted_line(rules, seats, rounds, seed)._asdict() for seats in SEATS}
    text = json.dumps(fitted, indent=2)
    lines_file(rules.discard).write_text(text + "\n", "utf-8")
    print(text)


if __name__ == "__main__":
    typer.run(main)
