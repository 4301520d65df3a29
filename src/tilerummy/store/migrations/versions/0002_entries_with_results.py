"""Entries of version 2 may follow. No table changes: this only keeps older releases out.

They would drop the results and the newcomers that such entries hold.
"""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Entries of version 1 stay as they are, and `store.version1` reads them."""
