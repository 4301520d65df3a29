"""The value network's inputs, in groups. Each group is a named tuple beside the code that fills it.

Features are scaled by round numbers to about 1, where a network learns best. A name that ends in
`_chance` is the probability that the next draw is such a tile, scaled likewise.
"""
