"""How near a rack is to going out, under rules with discards.

A *route* is one way to get there: some tiles are kept and laid, and each of the others is thrown
for a tile that has yet to be drawn. Its weight is about the chance that those draws come in time.
`pieces` lists what routes are made of, and `sums` adds up their weights for every discard at once.
"""
