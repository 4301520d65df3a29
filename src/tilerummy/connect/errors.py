"""What stops `rummy connect`, and what only interrupts it."""


class ConnectError(Exception):
    """Trying again would not help. The message says what is wrong."""


class Refused(ConnectError):
    """The server has closed a socket for good."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Dropped(Exception):
    """The server is out of reach for now. The message says why."""


def printable(text: object) -> str:
    """Somebody else's text, with nothing in it that steers a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in str(text))
