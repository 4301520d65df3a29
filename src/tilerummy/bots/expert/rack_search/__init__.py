"""How much of a rack could be laid, now and after one more draw, for every discard at once.

The exact solver would need a search for each pair of a discard and a draw. This estimate needs one
in all, since it leaves out deep rearrangements. Rummy's usual terms apply: *deadwood* is what
cannot be laid, and an *out* is a face that would let more be laid if it were drawn.
"""
