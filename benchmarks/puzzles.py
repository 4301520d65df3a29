"""Each way to get a puzzle, timed over loopback: `python -m benchmarks.puzzles`.

Requests go to a real server one at a time, and are timed at the client. The player answers each
rated puzzle rightly two times in three.
"""

from tempfile import TemporaryDirectory

from tests.support.people import Person
from tests.support.server import Server

from .coach import report, timed

REQUESTS = 100


def time_route(server, what, method, path, body=None):
    with Person(server) as person:
        person.ask(method, path, body)
        report(what, [timed(person.ask, method, path, body)[0] for _ in range(REQUESTS)])


def time_which_tile(server):
    picks, attempts = [], []
    with Person(server) as person:
        for number in range(REQUESTS):
            spent, answer = timed(person.ask, "POST", "/puzzle/next", {"kind": "which-tile"})
            picks.append(spent)
            puzzle, position = answer["puzzle"], answer["puzzle"]["position"]
            made = {
                "table": " | ".join(map(" ".join, position["table"])),
                "rack": " ".join(position["rack"]),
                "opened": position["opened"],
                "discards": " ".join(puzzle["discards"]),
                "opponents": puzzle["opponents"],
                "tile": puzzle["throws"][0 if number % 3 else -1]["tile"],
            }
            body = {"id": str(number), "answer": made}
            attempts.append(timed(person.ask, "POST", "/puzzle/attempt", body)[0])
    report("The next “Which tile?”", picks)
    report("Rating an attempt at it", attempts)


def main():
    print("| What | Times | Median, ms | p99, ms | Slowest, ms |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder, Server(folder) as server:
        time_route(server, "The daily puzzle", "GET", "/puzzle/daily")
        for preset in ("greek", "classic"):
            body = {"rules": preset, "kind": "go-out"}
            time_route(server, f"The next “Go out”, {preset}", "POST", "/puzzle/next", body)
        time_which_tile(server)


if __name__ == "__main__":
    main()
