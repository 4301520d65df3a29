"""Web Push. Each route is about the device that asks.

    GET    /api/notifications        -> Notifications
    PUT    /api/notifications        Subscribe -> Notifications. Replaces its subscription
    DELETE /api/notifications        Turn them off

What is then pushed to the device is a `notifications.messages.Message`, as JSON.
"""

from typing import Annotated

from pydantic import Field

from ...tables.commands import Input
from ...tables.events import Output

MAX_ENDPOINT = 2048

Key = Annotated[str, Field(max_length=100)]


class Subscribe(Input):
    """A browser's `PushSubscription`. The keys are in URL-safe base64."""

    endpoint: str = Field(max_length=MAX_ENDPOINT)
    p256dh: Key
    auth: Key
    renewal: bool = False
    """The player has not just asked, so this counts only if notifications are on already."""


class Notifications(Output):
    on: bool
    endpoint: str | None
    """Null while they are on means that the subscription is gone, and wants renewing."""
    key: str
    """The server's public key, to subscribe with."""
