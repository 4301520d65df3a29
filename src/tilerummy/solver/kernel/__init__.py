"""The exact search for a best play, compiled by Numba. docs/search.md explains it and its terms.

It sweeps the numbers from 1 to 13. At each it decides which old melds get a successor that starts
there, how the copies of each tile are shared among runs, groups and the rack, and how many groups
are made. It carries on only each colour's open runs, the successors under way and the jokers left.

| File | Job |
|---|---|
| `entry` | The function to call |
| `workspace`, `bits` | The structures that hold everything, and the integers packed within them |
| `position`, `plan`, `successors` | From the position to a list of decisions |
| `openings` | The melds that could open, for a first play |
| `transitions` | The choices at each decision |
| `held_ones` | The 1s that are held back to follow a 13 |
| `branch_and_bound` | One search |
| `lookahead`, `memo` | Lower bounds: those plain to see, and those that searches have proved |
| `strategy` | Which searches to run, and in what order |
| `rebuild` | From the best choices back to melds |
"""
