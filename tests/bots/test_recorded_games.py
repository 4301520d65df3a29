"""Rules and bots play as recorded. `recordings.py` says how to record the games again."""

import pytest

from tilerummy.bots import make_bot
from tilerummy.bots.expert import preferences
from tilerummy.bots.expert.player import trained_network

from .recordings import (
    BOT_GAMES,
    HOUSE_GAMES,
    PRESET_GAMES,
    bot_transcript,
    house_transcript,
    preset_transcript,
    recorded_actions,
    recorded_lines,
    replay,
    weighed_rows,
)

ROUNDING = 1e-5
"""Processors add up a network's sums in different orders, so closer values may change places."""


@pytest.mark.parametrize("name", PRESET_GAMES)
def test_a_preset_gives_the_recorded_views_and_score(name):
    assert preset_transcript(PRESET_GAMES[name], recorded_actions(name)) == recorded_lines(name)


@pytest.mark.parametrize("name", HOUSE_GAMES)
def test_a_house_rule_gives_the_recorded_match(name):
    assert house_transcript(name, recorded_actions(name)) == recorded_lines(name)


@pytest.mark.parametrize("name", BOT_GAMES)
def test_a_bot_takes_the_recorded_actions(name):
    game = BOT_GAMES[name]
    for seen, recorded in replay(game, recorded_actions(name)):
        bot = game.bots[seen.seat]
        action = make_bot(bot, game.seed).act(seen)
        if action != recorded:
            tied = tied_actions(bot, seen)
            assert action in tied and recorded in tied, f"{action}, not {recorded}, in {seen}"


@pytest.mark.parametrize("name", ["expert-greek", "expert-classic"])
def test_the_network_is_given_exactly_the_recorded_features(name):
    assert bot_transcript(BOT_GAMES[name], recorded_actions(name)) == recorded_lines(name)


def tied_actions(name, seen):
    """The actions that the bot's network values highest, to within rounding."""
    rows = weighed_rows(name, seen)
    if rows is None:
        return []
    values = preferences.values(seen, trained_network(seen.rules.discard), rows)
    bot, actions = make_bot(name), []
    for row in (values >= values.max() - ROUNDING).nonzero()[0]:
        bot.choose = lambda seen, rows, row=row: row
        actions.append(bot.act(seen))
    return actions
