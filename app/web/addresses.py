"""Finding an address of this server that a friend's phone can open."""

import socket
from functools import lru_cache
from ipaddress import ip_address, ip_network
from pathlib import Path
from time import monotonic

from ..config import Config

_EVERYWHERE = ("0.0.0.0", "::")
_CONTAINER_BRIDGES = (ip_network("172.16.0.0/12"), ip_network("10.88.0.0/16"))
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def is_local_only(host: str) -> bool:
    """Whether a host name or Host header means "this machine" wherever it is read."""
    name = host.lower()
    if name.startswith("["):
        name = name[1:].partition("]")[0]
    elif name.count(":") == 1:
        name = name.partition(":")[0]
    return name in ("localhost", "::1", "", *_EVERYWHERE) or name.startswith("127.")


def shared_origin(config: Config) -> str | None:
    """Where other machines reach this server. None if they cannot, or if it cannot be known."""
    if config.public_url:
        return config.public_url
    if config.host in _EVERYWHERE:
        host = _home_address(int(monotonic() // 60))  # a laptop changes networks
    else:
        host = None if is_local_only(config.host) else config.host
    if host is None:
        return None
    return f"http://{f'[{host}]' if ':' in host else host}:{config.port}"


@lru_cache(maxsize=1)
def _home_address(_minute: int) -> str | None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket sends nothing: it only asks which interface leads out.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        address: str = probe.getsockname()[0]
    bridged = any(ip_address(address) in bridge for bridge in _CONTAINER_BRIDGES)
    if bridged and any(mark.exists() for mark in _CONTAINER_MARKS):
        return None  # a container's own address is no use outside its machine
    return address
