"""Write the meld cases in tests/cases: `uv run python -m scripts.meld_cases`.

Each line is a row of tiles and how `read_meld` reads it. The browser's board is tested against it.
"""

import json
from pathlib import Path
from random import Random

from tilerummy.rules import GREEK, Rules, parse_tiles
from tilerummy.rules.melds import read_meld

FOLDER = Path(__file__).parent.parent / "tests" / "cases"
FILES = {"melds": GREEK, "melds_one_after_13": Rules(one_after_13=True)}
COLOURS, NUMBERS = "RYKB", range(1, 14)


def case(tiles, rules=GREEK):
    meld = read_meld(parse_tiles(tiles), rules)
    if not meld:
        return {"tiles": tiles, "meld": None}
    stands_for = " ".join(sorted(map(str, meld.stands_for)))
    return {"tiles": tiles, "meld": str(meld), "kind": meld.kind, "stands_for": stands_for}


def among_jokers():
    """Every row of one red tile and up to four jokers: many are both a run and a group."""
    for number in NUMBERS:
        for length in range(1, 6):
            for place in range(length):
                yield [f"R{number}" if other == place else "J" for other in range(length)]


def near_a_meld(random):
    """A run or a group, perhaps with jokers, a stray tile, or its tiles out of order."""
    colour, number = random.choice(COLOURS), random.choice(NUMBERS)
    if random.random() < 0.7:
        length = random.choice([2, 3, 3, 3, 4, 4, 5, 6, 9, 12, 13])
        start = random.randrange(len(NUMBERS) + 2 - length)  # The last start goes on from 13 to 1.
        row = [f"{colour}{NUMBERS[(start + i) % len(NUMBERS)]}" for i in range(length)]
    else:
        row = [f"{other}{number}" for other in random.sample(COLOURS, random.randint(2, 4))]
    for _ in range(random.choice([0, 1, 1, 2, 2, 3])):
        row[random.randrange(len(row))] = "J"
    if random.random() < 0.4:
        strays = ["J", f"{colour}{random.choice(NUMBERS)}", f"{random.choice(COLOURS)}{number}"]
        row.insert(random.randint(0, len(row)), random.choice(strays))
    if random.random() < 0.5:
        random.shuffle(row)
    return row


def main():
    random = Random(1)
    rows = [*among_jokers(), *(near_a_meld(random) for _ in range(1200))]
    texts = dict.fromkeys(map(" ".join, rows))
    for name, rules in FILES.items():
        lines = (json.dumps(case(tiles, rules)) + "\n" for tiles in texts)
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
