from typing import get_args

from scripts.protocol_types import TARGET, declarations
from tilerummy.bots import LEVELS
from tilerummy.tables.commands import Level


def test_the_client_types_are_current():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "Run scripts/protocol_types.py"


def test_a_table_offers_every_level_of_bot():
    assert get_args(Level) == LEVELS
