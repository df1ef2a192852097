"""What a route learns from its request."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection

from ..rooms.runtime.service import Rooms
from .addresses import is_local_only, shared_origin


def rooms_of(request: HTTPConnection) -> Rooms:
    rooms: Rooms = request.app.state.rooms
    return rooms


def address_of(request: HTTPConnection) -> str:
    """Whom limits are counted against. Only a trusted proxy can change this."""
    client = request.scope.get("client")
    return _household(client[0]) if client else ""


def origin_of(request: HTTPConnection) -> str:
    """The base of links that others will open: `https://play.example`, with no slash."""
    config, scope = rooms_of(request).config, request.scope
    if config.public_url:
        return config.public_url
    used = request.headers.get("host", "")
    if is_local_only(used) and (shared := shared_origin(config)):
        return shared
    return f"{scope['scheme']}://{used or f'localhost:{config.port}'}"


@lru_cache(maxsize=4096)
def _household(host: str) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        # One IPv6 customer has a whole /64 to pick addresses from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
