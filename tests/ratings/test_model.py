"""How a match moves a rating. `benchmarks/ratings.py` does the same with the bots' real games."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilerummy.bots import LEVELS, RATINGS
from tilerummy.ratings import model
from tilerummy.ratings.lookup import nearest_level
from tilerummy.ratings.model import NEWCOMER, Strength, after_match
from tilerummy.rules import PRESETS

strengths = st.builds(Strength, st.integers(model.LOWEST, 3000), st.floats(40, 300))
presets = st.sampled_from(list(PRESETS))


@given(strengths, st.lists(strengths, min_size=1, max_size=5), presets, st.integers(1, 20))
def test_a_win_never_costs_and_a_loss_never_pays(mine, others, preset, rounds):
    won, shared, lost = (
        after_match(mine, others, outcome, preset, rounds) for outcome in ("won", "shared", "lost")
    )
    assert model.LOWEST <= lost.rating <= mine.rating <= won.rating
    assert lost.rating <= shared.rating <= won.rating
    assert 0 < won.deviation <= NEWCOMER.deviation


def test_a_draw_pulls_towards_the_opponent():
    weak, strong = Strength(1100, 80), Strength(1400, 80)
    assert after_match(weak, [strong], "shared", "greek").rating > weak.rating
    assert after_match(strong, [weak], "shared", "greek").rating < strong.rating


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("preset, level", [("greek", "hard"), ("classic", "easy")])
def test_one_who_wins_as_often_as_a_level_gets_its_rating(preset, level, seats):
    rng, true = Random(seats), RATINGS[preset][level]
    mine, seen = NEWCOMER, []
    for _ in range(1500):
        bot = model.of_bot(preset, nearest_level(preset, mine.rating))
        chance = 1 / (1 + (seats - 1) * 10 ** ((bot.rating - true) / 400))
        outcome = "won" if rng.random() < chance else "lost"
        seen.append(mine := after_match(mine, [bot] * (seats - 1), outcome, preset))
    assert fmean(each.rating for each in seen[100:]) == pytest.approx(true, abs=40)
    assert seen[5].deviation > model.SETTLED_DEVIATION > seen[50].deviation


@pytest.mark.parametrize("seats, rounds", [(2, 1), (6, 1), (2, 20)])
@pytest.mark.parametrize("preset", PRESETS)
def test_beating_one_level_for_ever_leads_only_so_far(preset, seats, rounds):
    for level in LEVELS[0], "normal":
        mine, bot = NEWCOMER, model.of_bot(preset, level)
        for _ in range(200):
            mine = after_match(mine, [bot] * (seats - 1), "won", preset, rounds)
        assert mine.rating <= max(NEWCOMER.rating, bot.rating + model.REACH)


@pytest.mark.parametrize("spares", [1, 5])
@pytest.mark.parametrize("preset", PRESETS)
def test_beating_new_profiles_for_ever_does_not_lead_past_the_best_bot(preset, spares):
    mine = NEWCOMER
    for _ in range(100):
        mine = after_match(mine, [NEWCOMER] * spares, "won", preset)
    assert mine.rating == 1400 < RATINGS[preset]["expert"]


def test_losing_to_far_stronger_players_is_not_free():
    """Or else lucky wins over the best bot would add up."""
    expert = model.of_bot("classic", "expert")
    assert after_match(NEWCOMER, [expert], "lost", "classic").rating < NEWCOMER.rating
