"""What the database's tables share, and the marks by which `store.belongings` treats a column."""

from sqlalchemy import Column, MetaData, String, Table

metadata = MetaData()

version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))
"""Alembic's own record of which migration a database has reached."""

OWNER = {"owner": True, "withheld": True}
"""The row is this player's. It is in their download, joins a merge, and goes with their profile."""
MENTION = {"mention": True, "withheld": True}
"""Another player, whom the row is about. A merge renames them; their deletion leaves the row."""
DEVICE = {"device": True, "withheld": True}
"""The row goes when this device is signed out."""
WITHHELD = {"withheld": True}
"""Left out of a player's download: a key, a hash, or something of another player's."""
JSON_TEXT = {"json": True}
"""Text that the download shows as the JSON that it is."""
