"""Fit a value network by self-play: `uv run scripts/train_bots.py greek`, or `classic`.

After each batch of rounds, the network is written into the package with the names of its features.
The defaults give the shipped weights, on the same kind of processor.
"""

from pathlib import Path
from time import process_time
from typing import Annotated

import typer

from tilerummy.bots.expert.network import weights_file
from tilerummy.bots.expert.training.fitting import RECIPES, fit
from tilerummy.rules import house_rules


def main(
    preset: str,
    batches: Annotated[int | None, typer.Option(help="Of some hundreds of rounds each.")] = None,
    seed: int = 0,
    rate: Annotated[float, typer.Option(help="Of learning, in the first batch.")] = 0.003,
    out: Annotated[Path | None, typer.Option(help="Write the weights here instead.")] = None,
) -> None:
    rules = house_rules(preset)
    recipe = RECIPES[rules.discard]
    recipe = recipe._replace(batches=batches or recipe.batches)
    for number, network in enumerate(fit(rules, recipe, seed, rate), 1):
        network.save(out or weights_file(rules.discard))
        print(f"{number} of {recipe.batches}: {process_time():.0f} s", flush=True)


if __name__ == "__main__":
    typer.run(main)
