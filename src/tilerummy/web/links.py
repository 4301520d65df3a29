"""An address of this site for another device to open, with its QR code."""

import segno
from fastapi import Request

from .protocol.tables import Link
from .services import services


def link(request: Request, path: str) -> Link:
    network = services(request).network
    base = network.shared_address(request)
    url = base and base + path
    qr = url and segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)
    return Link(url=url, qr=qr, wifi=network.wifi(request))
