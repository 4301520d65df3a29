"""Passing a player's seats to the profile that theirs has been merged into."""

from ..store.entries import Change, Seat, Setup


def hand_over(setup: Setup, player: str, heir: str) -> list[Change]:
    """If both sit here, the heir holds both seats, as on a shared device."""

    def passed_on(seat: Seat) -> Seat:
        if seat.player == player:
            return seat.model_copy(update={"player": heir, "carry": None})
        if seat.newcomer and seat.newcomer.player == player:
            newcomer = seat.newcomer.model_copy(update={"player": heir})
            return seat.model_copy(update={"newcomer": newcomer})
        return seat

    host = heir if setup.host == player else setup.host
    merged = setup.model_copy(update={"host": host, "seats": tuple(map(passed_on, setup.seats))})
    return [] if merged == setup else [merged]


def redescribe(setup: Setup, player: str, old_name: str, name: str, picture: str) -> list[Change]:
    """Show a profile's new name and picture on its seat. A seat under another name keeps that."""
    seats, held = [*setup.seats], setup.held_by(player)
    for number in [n for n in held if seats[n].name in (old_name, "")][:1]:
        seats[number] = seats[number].model_copy(update={"name": name, "picture": picture})
    return [] if tuple(seats) == setup.seats else [setup.model_copy(update={"seats": tuple(seats)})]
