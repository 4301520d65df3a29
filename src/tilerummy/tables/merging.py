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
