"""The recorded games in `recorded/`: how they are played, written and replayed.

After a change that is meant to alter play, record them again and read the diff:

    uv run python -m tests.bots.recordings [NAME…]

With no name it records the levels' games. The others pin the rules or `baseline`.
"""

import sys
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tilerummy.bots import LEVELS, make_bot
from tilerummy.rules import (
    Discard,
    Draw,
    Lay,
    Match,
    Pass,
    Round,
    Table,
    Take,
    Tiles,
    house_rules,
    parse_rows,
    parse_tiles,
    score_round,
    shuffled,
    view,
)

FOLDER = Path(__file__).with_name("recorded")


class Game(NamedTuple):
    preset: str
    bots: tuple[str, ...]
    seed: int
    options: tuple[str, ...] = ()
    """House rules, each as `name=value`."""

    @property
    def rules(self):
        return house_rules(self.preset, dict(option.split("=") for option in self.options))

    def deal(self):
        return Round.deal(self.rules, shuffled(self.rules, self.seed), len(self.bots))

    def heading(self):
        rules = ", ".join([f"{self.preset} rules", *self.options])
        return f"# {rules}, seed {self.seed}: {', '.join(self.bots)}"


PRESET_GAMES = {
    "greek": Game("greek", ("normal", "hard"), 1),
    "classic": Game("classic", ("normal", "hard"), 1),
}
"""These pin the rules. Only their actions are replayed, so a change to a bot leaves them alone."""

HOUSE_GAMES = {
    "one-after-13": Game("classic", ("normal", "hard"), 11, ("one_after_13=true",)),
    "locked-jokers": Game("greek", ("normal", "normal"), 11, ("locked_jokers=true",)),
    "opening-jokers": Game("greek", ("normal", "normal"), 5, ("opening_jokers=false",)),
    "draw-first": Game("greek", ("normal", "hard"), 11, ("draw=first",)),
    "take-discard": Game("greek", ("normal", "hard"), 5, ("take_discard=true",)),
    "match-by-points": Game("classic", ("normal", "normal"), 3, ("match_by_points=true",)),
    "target": Game("greek", ("normal", "normal"), 5, ("target=40",)),
}
"""These pin the house rules in the same way. Each seed gives a match that its option changes."""
MATCH_ROUNDS = {"match-by-points": 3, "target": 9}

PINNED_BOTS = ("baseline", "easy", "normal", "hard", "expert", "beginner", "cunning")
"""A bot's place here is the seed of its games, so a new one goes last."""
BOT_GAMES = {
    f"{bot}-{preset}": Game(preset, (bot,) * seats, seed)
    for seed, bot in enumerate(PINNED_BOTS)
    for preset, seats in (("greek", 2), ("classic", 3))
}
"""These pin the bots."""


def write_action(action):
    match action:
        case Lay(table):
            return f"lays {Table(table)}"
        case Draw(stack):
            return f"draws {stack}"
        case Take():
            return "takes"
        case Discard(tile):
            return f"throws {tile}"
    return "passes"


def read_action(text):
    match text.split(maxsplit=1):
        case ["lays", table]:
            return Lay(Table(parse_rows(table)))
        case ["draws", stack]:
            return Draw(int(stack))
        case ["takes"]:
            return Take()
        case ["throws", tile]:
            return Discard(parse_tiles(tile)[0])
    return Pass()


def recorded_lines(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()


def recorded_actions(name):
    """Each action is a line such as `0 throws R5`, which may end in a `#` and a remark."""
    lines = [line.partition("#")[0] for line in recorded_lines(name) if line[0].isdigit()]
    return [read_action(line[2:]) for line in lines]


def replay(game, actions):
    """Each action, with the view of the seat that takes it."""
    state = game.deal()
    for action in actions:
        yield view(state, state.turn), action
        state = state.apply(state.turn, action)
    assert state.over


def play(game):
    state, actions = game.deal(), []
    while not state.over:
        actions.append(make_bot(game.bots[state.turn], game.seed).act(view(state, state.turn)))
        state = state.apply(state.turn, actions[-1])
    return actions


def weighed_rows(name, seen):
    """The features of the candidates that this bot gives its network, or None if it asks none."""
    bot, weighed = make_bot(name), [None]
    if hasattr(bot, "choose"):
        bot.choose = lambda seen, rows: weighed.append(rows) or 0
        bot.act(seen)
    return weighed[-1]


def bot_transcript(game, actions):
    """The actions, each with a checksum of the features behind it, if there were any."""
    lines = [game.heading()]
    for seen, action in replay(game, actions):
        rows = weighed_rows(game.bots[seen.seat], seen)
        remark = "" if rows is None else f"  # features {crc32(rows.astype('<f4').tobytes()):08x}"
        lines.append(f"{seen.seat} {write_action(action)}{remark}")
    return lines


def preset_transcript(game, actions):
    """The deal, the actions, what each one changes in each seat's view, and the score."""
    state, shown = game.deal(), {}
    lines = [game.heading(), *_changes(state, shown)]
    for action in actions:
        lines.append(f"{state.turn} {write_action(action)}")
        state = state.apply(state.turn, action)
        lines += _changes(state, shown)
    score = score_round(state.racks, state.rules)
    return [*lines, f"totals {score.totals}, points {score.points}, winners {score.winners}"]


def house_transcript(name, actions=None):
    """A match, with the standings after each round. With no `actions`, the bots play it afresh."""
    game, shown, recorded = HOUSE_GAMES[name], {}, iter(actions or ())
    rules, rounds = game.rules, MATCH_ROUNDS.get(name, 1)
    match = Match.start(rules, shuffled(rules, game.seed), len(game.bots), rounds)
    # Options about the match change no view, so their games leave the views out.
    fields = (*VIEW_FIELDS, *TAKE_FIELDS) if rounds == 1 else ()
    lines = [game.heading(), *_changes(match.round, shown, fields)]
    while not match.over:
        if match.round.over:
            match = match.next_round(shuffled(rules, f"{game.seed}/{match.round_number}"))
        seat = match.round.turn
        bot = make_bot(game.bots[seat], game.seed)
        action = next(recorded) if actions else bot.act(view(match.round, seat))
        match = match.apply(seat, action)
        lines += [f"{seat} {write_action(action)}", *_changes(match.round, shown, fields)]
        if match.round.over:
            lines += [str(match.scores[-1]), str(match.standings)]
    return lines


def _changes(state, shown, fields=None):
    """A line for what all seats now see differently, and one for what only some seat does."""
    seats, changes = range(len(state.racks)), {}
    for field in VIEW_FIELDS if fields is None else fields:
        texts = [_text(getattr(view(state, seat), field)) for seat in seats]
        changed = [seat for seat in seats if shown.get((seat, field)) != texts[seat]]
        shown.update({(seat, field): texts[seat] for seat in seats})
        public = len(changed) == len(seats) and len(set(texts)) == 1
        for seat in changed[:1] if public else changed:
            who = "all see" if public else f"seat {seat} sees"
            changes.setdefault(who, []).append(f"{field} {texts[seat]}")
    return [f"    {who}: {'; '.join(changes[who])}" for who in sorted(changes)]


VIEW_FIELDS = (
    *("turn", "phase", "rack", "drawn", "table", "discards"),
    *("stack_sizes", "rack_sizes", "opened", "passes"),
)
TAKE_FIELDS = ("takeable", "taken", "known_elsewhere", "takes")


def _text(value):
    return (" ".join(map(str, value)) if type(value) in (tuple, Tiles) else str(value)) or "none"


def record(name):
    if name in HOUSE_GAMES:
        lines = house_transcript(name)
    elif name in PRESET_GAMES:
        lines = preset_transcript(PRESET_GAMES[name], play(PRESET_GAMES[name]))
    else:
        lines = bot_transcript(BOT_GAMES[name], play(BOT_GAMES[name]))
    (FOLDER / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in BOT_GAMES if name.split("-")[0] in LEVELS]:
        record(name)
