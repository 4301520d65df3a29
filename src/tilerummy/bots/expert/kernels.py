"""Loading the expert's compiled code without the solver's, so that both can compile at once."""

from ...rules import CLASSIC, GREEK, Round, Tiles, shuffled, view
from ...solver import Play
from .candidates import Candidate
from .features.rows import FeatureRows


def load_kernels() -> None:
    """Work out features under rules with discards, and under rules without."""
    for rules in (GREEK, CLASSIC):
        dealt = Round.deal(rules, shuffled(rules, 0), seats=2)
        # The features of a seat that has yet to open, or has no play, would call the solver.
        seen = view(dealt._replace(opened=(True, True)), dealt.turn)
        nothing = Play(Tiles(), 0, seen.table)
        FeatureRows(seen).for_plays([Candidate(nothing.tiles, nothing.table)], nothing)
