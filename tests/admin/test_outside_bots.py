"""What the host does to an owner, or asks of them, holds for their outside bots."""

import pytest

from tests.outside.support import Bot, closed_for_good, online

from .support import id_of
from .test_members import door_code, joined


@pytest.fixture
def server_options():
    return ("--members-only",)


def test_a_members_bot_gets_in_until_its_owner_is_banned(admin, server, person):
    code = door_code(admin)
    thrifty, bob = Bot(joined(person("Ann"), code)).connect(), joined(person(), code)
    tab = thrifty.sit(thrifty.challenge("easy")["table"])
    borrower = person(Authorization=f"Bearer {thrifty.token}")
    assert borrower.refusal("GET", "/bots") == (403, "members-only")

    admin("ban", id_of(server, "Ann"), "--yes")
    assert closed_for_good(thrifty.link) == "banned"
    # The ban also takes the bot from its table, which may be gone before the gate hears of it.
    assert closed_for_good(tab) in ("banned", "no-table")
    assert closed_for_good(thrifty.socket("/api/bot/socket")) == "banned"
    bob.poll("/bots", lambda found: thrifty.name not in str(found))


def test_a_bot_goes_with_an_owner_whom_the_host_deletes(admin, server, person):
    code = door_code(admin)
    thrifty, bob = Bot(joined(person("Ann"), code)).connect(), joined(person(), code)
    admin("delete", id_of(server, "Ann"), "--yes")
    assert closed_for_good(thrifty.link) in ("bad-token", "members-only")
    assert closed_for_good(thrifty.socket("/api/bot/socket")) == "bad-token"
    assert online(bob, thrifty) is None


def test_a_wrong_token_is_not_blamed_on_the_owners_membership(admin, server, person):
    thrifty = Bot(joined(person("Ann"), door_code(admin)))
    admin("remove-member", id_of(server, "Ann"), "--yes")
    assert closed_for_good(thrifty.socket("/api/bot/socket")) == "members-only"
    thrifty.token = thrifty.token[:-1]
    assert closed_for_good(thrifty.socket("/api/bot/socket")) == "bad-token"
