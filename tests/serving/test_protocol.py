import json
import re

import pytest

from scripts.protocol_types import api_schema, description, generated
from tilerummy.queries import read_query
from tilerummy.web.protocol.positions import CheckQuery, SolveQuery


def test_the_clients_types_and_constants_are_current():
    for path, text in generated().items():
        assert path.read_text(encoding="utf-8") == text, "Run python -m scripts.protocol_types"


def test_the_protocol_lists_every_route_once():
    # Indented or not, a list of routes pads its methods to one width. A sentence does not.
    listed = re.findall(r"^ *(?=[A-Z ]{7}/)([A-Z]+) +(/\S+)", description(), re.MULTILINE)
    routes = [route.replace("{table_id}", "{id}") for route in api_schema()[0]]
    assert sorted(map(" ".join, listed)) == sorted(routes)


@pytest.mark.parametrize("model", [SolveQuery, CheckQuery])
def test_every_declared_key_of_a_query_is_read(model):
    query = {key: {"discard": True} for key in model.__annotations__}
    assert read_query(json.dumps(query).encode()) == query
