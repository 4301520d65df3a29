from dataclasses import asdict, replace

import pytest

from tilerummy.rules import CLASSIC, GREEK, RulesError, house_rules
from tilerummy.rules.options import CHOICES


def test_every_option_has_its_choices():
    assert CHOICES.keys() == asdict(GREEK).keys()


def test_options_may_be_typed_as_text():
    typed = {"Tiles": "160", "table-on-opening": "True", "opening": "one_meld", "discard": True}
    assert house_rules(" Classic", typed) == replace(
        CLASSIC, tiles=160, table_on_opening=True, opening="one-meld", discard=True
    )


@pytest.mark.parametrize(
    ("preset", "options", "reason"),
    [
        ("french", {}, "french.*greek or classic"),
        ("greek", {"jokers": 3}, "jokers.*opening_minimum"),
        ("greek", {"opening_minimum": 61}, "0–60"),
        ("greek", {"joker_penalty": True}, "1–100"),
        ("greek", {"tiles": [106]}, "106, 160"),
        ("greek", {"discard": "perhaps"}, "true, false"),
    ],
)
def test_bad_options_name_the_choices(preset, options, reason):
    with pytest.raises(RulesError, match=reason):
        house_rules(preset, options)


@pytest.mark.parametrize("size", [106, 160])
def test_tile_sets_have_their_size(size):
    assert len(replace(GREEK, tiles=size).tile_set()) == size
