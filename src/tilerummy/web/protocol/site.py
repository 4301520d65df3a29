"""The bodies of the routes that any page may call."""

from typing import Literal

from pydantic import BaseModel

from ...rules import Rules
from ...tables.events import Output
from ...words import Language
from .positions import OptionValue


class Preferences(BaseModel):
    language: Language | None = None
    theme: Literal["light", "dark", "auto"] | None = None


class Presets(Output):
    presets: dict[str, Rules]
    choices: dict[str, list[OptionValue]]
    """The values that each option can take."""
