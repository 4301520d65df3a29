"""The line that is printed for each game."""

from .errors import printable
from .sockets import Message


def opponents(state: Message) -> str:
    seats = [seat for n, seat in enumerate(state["seats"]) if n != state["you"]["seat"]]
    return ", ".join(map(_name, seats))


def result_line(state: Message, fault: str, review: str) -> str:
    """For example "Won against Anna (greek, penalty points 0 to 41). https://…/review/…"."""
    if state["called_off"]:
        why = f"it {fault.rstrip('.')}" if fault else "they never turned up"
        return f"Called off against {opponents(state)}: {why}."
    seat, sheet = state["you"]["seat"], state["sheet"]
    leaders, points = sheet["leaders"], sheet["points"]
    outcome = "Lost" if seat not in leaders else "Won" if len(leaders) == 1 else "Tied"
    score = " to ".join(map(str, [points[seat], *points[:seat], *points[seat + 1 :]]))
    rated = ", rated" * state["settings"]["rated"]
    unit = "penalty points" if state["rules"]["scoring"] == "penalty" else "points"
    terms = f"{printable(state['settings']['preset'])}{rated}, {unit} {printable(score)}"
    gave_up = any(each["resigned"] for n, each in enumerate(state["seats"]) if n != seat)
    why = f": it {fault.rstrip('.')}" if fault else " by forfeit" * gave_up
    return f"{outcome} against {opponents(state)} ({terms}){why}. {review}"


def _name(seat: Message) -> str:
    name = printable(seat["level"] or seat["name"] or "a person")
    return f"{name} (bot)" if seat["outside"] else name
