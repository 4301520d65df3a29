from hypothesis import given, settings
from hypothesis import strategies as st

from tilerummy.bots import BUILT_IN, make_bot
from tilerummy.rules import Round, Rules, shuffled, view
from tilerummy.rules.options import CHOICES

any_rules = st.builds(Rules, **{name: st.sampled_from(c) for name, c in CHOICES.items()})


@settings(max_examples=25, deadline=None, derandomize=True)
@given(any_rules, st.lists(st.sampled_from(list(BUILT_IN)), min_size=2, max_size=6), st.integers())
def test_bots_finish_a_round_legally_under_any_options(rules, names, seed):
    bots = [make_bot(name, seed) for name in names[: rules.max_seats]]
    state = Round.deal(rules, shuffled(rules, seed), len(bots))
    while not state.over:
        state = state.apply(state.turn, bots[state.turn].act(view(state, state.turn)))
    assert not all(state.racks) or not any(state.stacks)
