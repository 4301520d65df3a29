"""What the routes of one server share."""

from dataclasses import dataclass

from fastapi.requests import HTTPConnection

from ..tables.hall import Hall
from .limits import Limits
from .network import Network


@dataclass(frozen=True)
class Services:
    hall: Hall
    limits: Limits
    network: Network


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
