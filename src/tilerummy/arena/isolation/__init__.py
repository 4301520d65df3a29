"""Playing games in processes that can be killed, since nothing else stops every kind of hang.

A `Supervisor` sends games to a game process (`child`), and watches the `Activity` that it records.
If that process hangs or ends, the supervisor blames the bot that was running and starts another.
Each game process has a `reaper`, which kills it even if the supervisor has itself been killed.

They are started with `subprocess`. `multiprocessing` would run the caller's script again on
Windows and macOS, and refuses to start a process from inside a Dask worker.
"""

from .supervisor import Supervisors

__all__ = ["Supervisors"]
