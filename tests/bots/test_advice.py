import pytest

from tilerummy.bots.advice import advise_discard
from tilerummy.rules import parse_tiles

from .support import seat_view


@pytest.mark.parametrize(
    ("rack", "situation", "tiles", "reason"),
    [
        ("R5 R6 Y6 K13", {}, "K13", "no-partners"),
        ("R5 R6 R6 Y5", {}, "R6", "duplicate"),
        ("R5 R6 K12 K13", {"discards": parse_tiles("K11 K11")}, "K12 K13", "partners-gone"),
        ("R1 R2 K11 K12", {"stack_sizes": (0,)}, "K12", "costly"),
        ("J J", {}, "J", "duplicate"),
        ("R5 R6 K11 K13", {}, "K11 K13", "fewest-chances"),
    ],
)
def test_advice_names_the_tile_and_a_true_reason(rack, situation, tiles, reason):
    seen = seat_view(rack, "Y1 K1 B1", phase="discard", **situation)
    advice = advise_discard(seen)
    assert advice.tile in parse_tiles(tiles)
    assert advice.reason == reason


def test_advice_needs_a_discard_to_be_due():
    with pytest.raises(ValueError, match="no discard due"):
        advise_discard(seat_view("R1 R2"))
