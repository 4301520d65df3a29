"""Host, Origin and the headers of every answer."""

import pytest
from websockets.exceptions import InvalidStatus


@pytest.mark.parametrize("public_url", ["https://rummy.example"])
@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8642", 200),
        ("192.168.1.20:8642", 200),
        ("[::1]:8642", 200),
        ("Rummy.Example", 200),
        ("elsewhere.example", 400),
        ("127.0.0.1.elsewhere.example", 400),
        ("127.0.0.1; script-src *", 400),
    ],
)
def test_only_our_own_names_are_answered(person, host, status):
    assert person(Host=host).http.get("/healthz").status_code == status


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_page_of_another_site_gets_neither_route_nor_socket(server, person, origin):
    table = server.deal()
    assert person("Ann", Origin=origin).refusal("POST", "/tables", {}) == (403, "wrong-origin")
    with pytest.raises(InvalidStatus, match="403"):
        person("Ann", Origin=origin).socket(table)
    assert person("Ann", Origin=server.url).open(table).state["you"]["seat"] == 0


@pytest.mark.parametrize(
    ("path", "status", "kind", "caching"),
    [
        ("/", 200, "text/html", "private, no-cache"),
        ("/static/css/joker.svg", 200, "image/svg+xml", "no-cache"),
        ("/api/tables", 200, "application/json", "no-store"),
        ("/docs", 404, "text/html", "private, no-cache"),
        ("/api/nothing", 404, "application/json", "no-store"),
        ("/api/tables/%00/export", 404, "application/json", "no-store"),
    ],
)
def test_every_answer_that_can_be_a_page_has_the_policy(person, path, status, kind, caching):
    response = person().http.get(path)
    assert (response.status_code, response.headers["cache-control"]) == (status, caching)
    assert response.headers["content-type"].startswith(kind)
    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


def test_a_script_has_its_type_and_is_not_sniffed(person):
    headers = person().http.get("/static/js/lib/dom.js").headers
    assert headers["content-type"].startswith("text/javascript")
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-cache")
