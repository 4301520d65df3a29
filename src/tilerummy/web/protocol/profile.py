"""The bodies of the routes for a player's profile, their devices, and signing in.

GET    /api/profile              -> Profile
PATCH  /api/profile              ProfileChange -> Profile. Unfinished games show the change
DELETE /api/profile              Resign my games, forget my data, sign out all my devices
GET    /api/profile/download     All that is kept of me, as a file
GET    /api/devices              -> Access
POST   /api/devices/code         Repeatable -> DeviceCode, which voids my earlier one
DELETE /api/devices/{device}     Sign it out
POST   /api/recovery-code        Repeatable -> RecoveryCode, which voids my earlier one
POST   /api/passkeys/challenge   -> Challenge, to make a passkey or to sign in with one
POST   /api/passkeys             NewPasskey
DELETE /api/passkeys/{passkey}   Remove it
POST   /api/sign-in/preview      Proof -> SignInPreview. It changes nothing
POST   /api/sign-in              SignIn -> Profile
"""

from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from ...profiles.details import Picture
from ...tables.commands import CommandId, Input, Name
from ...tables.events import Output
from .tables import Link

Credential = Annotated[str, StringConstraints(max_length=8192)]


class Profile(Output):
    """Each field is empty until it is known."""

    name: str
    picture: str
    language: str


class ProfileChange(Input):
    """Null leaves a field as it is. POST /api/preferences sets the language."""

    name: Name | None = None
    picture: Picture | Literal[""] | None = None


class DeviceInfo(Output):
    id: str
    label: str
    """Such as "Safari, iPhone", or empty."""
    this: bool
    """Whether it is the one that asks."""
    seen_ms: int
    """Unix time of its latest visit, to within half a day."""


class PasskeyInfo(Output):
    id: str
    label: str
    """That of the device that made it."""
    added_ms: int


class Access(Output):
    """The ways into my profile."""

    devices: list[DeviceInfo]
    passkeys: list[PasskeyInfo]
    recovery_code_ms: int | None
    """When my recovery code was made, if I have one."""


class Repeatable(Input):
    id: CommandId | None = None
    """Random. Sending it again then gives the same code."""


class DeviceCode(Link):
    """It signs in one device. `url` leads to /me#code={code}."""

    code: str
    time_left_ms: int


class RecoveryCode(Output):
    code: str


class Challenge(Output):
    """For `navigator.credentials`. Bytes are in base64url."""

    challenge: str
    user: str
    """The same for every passkey of one profile."""
    name: str
    """The profile's. Before 17.4, Safari allows just one request between a tap and a passkey."""


class NewPasskey(Input):
    passkey: Credential
    """The new `PublicKeyCredential`, as JSON."""


class Proof(Input):
    """One of the two."""

    code: Annotated[str, StringConstraints(max_length=100)] | None = None
    """A device code or a recovery code. Letter case, spaces and dashes are ignored."""
    passkey: Credential | None = None
    """The `PublicKeyCredential` that signed my `Challenge`, as JSON."""

    @model_validator(mode="after")
    def _require_one(self) -> Self:
        if (self.code is None) == (self.passkey is None):
            raise ValueError("Give either “code” or “passkey”.")
        return self


class SignIn(Proof):
    merge: bool = True
    """Whether this device's present profile, with its games and other devices, joins that one."""


class SignInPreview(Output):
    profile: Profile
    already: bool
    """This device is in that profile already."""
    games: int
    """How many tables are on this device's list now."""
    shared_tables: int
    """At how many of those the other profile sits too. After a merge it holds both seats."""
    other_ways_in: bool
    """Whether this device's present profile could still be reached if it were left behind."""
