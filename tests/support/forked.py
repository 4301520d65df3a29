"""Servers that start at once, for tests. To measure a server, start a plain `Server`."""

import multiprocessing
import os
import signal
import sys
from importlib import import_module

from .server import Server

_PRELOADED = f"{__package__}.preloaded"


class ForkedServer(Server):
    """Forked from a process that has loaded the code and the kernels, and has served nobody.

    Only Linux forks safely, so elsewhere this is a plain `Server`.
    """

    def _spawn(self, *arguments):
        return _Fork(*arguments) if sys.platform == "linux" else super()._spawn(*arguments)


class _Fork:
    """As much of `subprocess.Popen` as `Server` and the tests use."""

    def __init__(self, options, environment, log_path):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([_PRELOADED])
        (stdin, commands), (answers, stdout) = context.Pipe(False), context.Pipe(False)
        with stdin, commands, answers, stdout:
            arguments = (options, environment, stdin, stdout, log_path)
            self._process = context.Process(target=_run, args=arguments)
            self._process.start()
            self.stdin = os.fdopen(os.dup(commands.fileno()), "wb")
            self.stdout = os.fdopen(os.dup(answers.fileno()), "rb")
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds):
        self._process.join(seconds)
        assert self.poll() is not None, "The server did not stop."

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(*arguments):
    import_module(_PRELOADED).run(*arguments)
