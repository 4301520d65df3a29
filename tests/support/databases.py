"""Empty databases. PostgreSQL's are made on the server that TILERUMMY_TEST_POSTGRES names."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

POSTGRES = os.environ.get("TILERUMMY_TEST_POSTGRES")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TILERUMMY_TEST_POSTGRES is not set")
KINDS = ["sqlite", pytest.param("postgresql", marks=needs_postgres)]
on_each_database = pytest.mark.parametrize("database_kind", KINDS)
"""Runs a test with a `server` on each kind of database."""


@contextmanager
def empty_database(kind, folder):
    """Yields its address."""
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'games.sqlite'}"
        return
    name = f"tilerummy_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'")
        try:
            yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
