"""The levels below `expert`: one player, and a table of its habits at each level.

Nothing here uses the expert's networks, so fitting those again moves only the top step.
"""
