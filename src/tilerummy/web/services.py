"""What the routes of one server share."""

from dataclasses import dataclass

from fastapi.requests import HTTPConnection

from ..admin.access import Access
from ..club.live_list import LiveList
from ..lanes import Lanes
from ..notifications.sender import Sender
from ..profiles.directory import Directory
from ..tables.rooms import Rooms
from .host.network import Network
from .readiness import Readiness


@dataclass(frozen=True)
class Services:
    rooms: Rooms
    directory: Directory
    access: Access
    sender: Sender
    lanes: Lanes
    network: Network
    readiness: Readiness
    club_list: LiveList


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found
