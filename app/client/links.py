"""Room links, as people paste them."""

import re
from urllib.parse import urlsplit

from .errors import ClientError

_WRAPPING = "<>()[]\"'“”‘’«».,;!\u200b\u200e\u200f\ufeff"
_ROOM = re.compile(r"(.*?)/(?:r|api/v1/rooms)/([\w-]+)(?:/.*)?", re.ASCII)
_AT_HOME = re.compile(r"localhost|[\d.]+|\[.*\]|.*:\d+|.*\.local", re.IGNORECASE)


def split_link(link: str) -> tuple[str, str]:
    """A room link's server and room id: `("https://play.example", "k7m2xq9fwd")`."""
    words = [word.strip(_WRAPPING) for word in link.split()]
    for word in words:  # an invitation may have been pasted whole
        if "://" not in word:
            at_home = _AT_HOME.fullmatch(word.partition("/")[0])
            word = f"{'http' if at_home else 'https'}://{word}"
        try:
            parts = urlsplit(word)
            _ = parts.port  # raises if it is not a number
        except ValueError:
            continue
        found = _ROOM.fullmatch(parts.path)
        if found and parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.scheme}://{parts.netloc.lower()}{found[1]}", found[2]
    raise ClientError(
        f"{link.strip()!r} is not a room's link. "
        "Copy one from the room's page; it looks like http://localhost:8000/r/k7m2xq9fwd."
    )
