"""The exact search for a best play, compiled by Numba.

It sweeps the numbers from 1 to 13. At each it decides which old melds start their *core* there
(the tiles that the keep-three rule, or tidiness, holds together), how the copies of each tile are
shared among runs, groups and the rack, and how many groups are made. All that it carries on to the
next number is each colour's open runs, the cores under way and the jokers left.

| File | Job |
|---|---|
| `layout` | The records that everything is kept in |
| `plan`, `cores` | From the position to a list of decisions |
| `moves` | The choices at each decision |
| `search`, `facts` | Branch and bound, and the floors that it has proved |
| `endings` | Which searches to run, and in what order |
| `rebuild` | From the best decisions back to melds |
| `entry` | The function to call |
"""
