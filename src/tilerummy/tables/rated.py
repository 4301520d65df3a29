"""What a rated table may be. `walkouts` sees to it that nobody escapes a loss by leaving one."""

from collections.abc import Sequence

from ..rules.errors import N_
from ..store.entries import SavedSettings, Seat
from .refusals import Refusal

_MESSAGES = {
    "rated-hints": N_("A rated game has no hints."),
    "rated-house-rules": N_("A rated game has no house rules."),
    "rated-starter": N_("In a rated game, chance decides who starts."),
    "rated-shared": N_("In a rated game, each player needs a device and a profile of their own."),
    "rated-mixed": N_("A game between a person and somebody's own bot cannot be rated."),
    "rated-link": N_(
        "A seat in a rated game stays with its profile. Add the other device to your profile."
    ),
}


class NotRatable(Refusal):
    messages = _MESSAGES


def require_fair(settings: SavedSettings, seats: Sequence[Seat]) -> None:
    people = [seat for seat in seats if seat.player]
    faults = {
        "rated-hints": settings.hints,
        "rated-house-rules": settings.options,
        "rated-starter": settings.starter is not None,
        "rated-shared": len({seat.player for seat in people}) < len(people),
        # Its owner could have it lose to them, or lose to it.
        "rated-mixed": len({seat.outside for seat in people}) > 1,
    }
    for code, found in faults.items():
        if found:
            raise NotRatable(code)


def require_movable_seats(settings: SavedSettings) -> None:
    """A private link could hand a lost game to a spare profile, or a won one to a friend."""
    if settings.rated:
        raise NotRatable("rated-link")
