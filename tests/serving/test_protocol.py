from scripts.protocol_types import TARGET, declarations


def test_the_client_types_are_current():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "Run scripts/protocol_types.py"
