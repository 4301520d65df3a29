"""Importing this does all that a server does to get ready. `forked` forks servers from it."""

import gc
import os
import sys

import psycopg  # noqa: F401

import tilerummy.cli.launch  # noqa: F401
from tilerummy.web.host import server

from . import serve

server._warm_up()
server._warm_up = lambda: None
gc.freeze()


def run(options, environment, stdin, stdout, log_path):
    os.environ.clear()
    os.environ.update(environment)
    with log_path.open("a") as log:
        for number, stream in enumerate([stdin, stdout, log]):
            os.dup2(stream.fileno(), number)
    # The inherited ones may take themselves for files, and try to seek.
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, closefd=False) for number in (1, 2))
    serve.main(["serve", *options])
