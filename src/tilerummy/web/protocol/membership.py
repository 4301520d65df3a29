"""Joining a server that is for members only.

    POST   /api/membership           DoorCode. Makes me a member

There, any route but a few refuses whoever is no member, with 403 `members-only`. On any server it
refuses a banned device, with 403 `banned`. A socket is sent the same `Refused`, even one that is
open already, and is closed with 4404. `web.guard.gate` lists the few.
"""

from typing import Annotated

from pydantic import StringConstraints

from ...tables.commands import Input


class DoorCode(Input):
    code: Annotated[str, StringConstraints(max_length=100)]
    """What follows `#join=` in the host's link. Letter case, spaces and dashes are ignored."""
