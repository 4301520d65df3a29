"""Score pads and named house rules that a player keeps."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
