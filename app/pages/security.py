"""What keeps other sites out of the pages."""

from urllib.parse import urlsplit

from fastapi import Request

from ..rooms.model.errors import Refusal
from ..web.context import rooms_of

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # A room's address is its secret. `no-referrer` would also blank the Origin of our own forms.
    "referrer-policy": "same-origin",
    "permissions-policy": "camera=(), geolocation=(), microphone=()",
    "cache-control": "no-store",
}


class CrossSite(Refusal):
    status, code = 403, "cross_site"


def check_same_origin(request: Request) -> None:
    """Refuse a request that another site made a browser send.

    Headers that no page can forge are the proof, so forms need no token, and one piece of HTML
    can serve everyone who sees it. SameSite alone would trust other ports of the same machine.
    """
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        if site not in ("same-origin", "none"):
            raise CrossSite
    # Plain HTTP has no Sec-Fetch-Site. Whatever sends no Origin either is not a browser.
    elif (source := headers.get("origin") or headers.get("referer")) and not _ours(request, source):
        raise CrossSite


def _ours(request: Request, url: str) -> bool:
    public = urlsplit(rooms_of(request).config.public_url or "").netloc
    # A proxy may rewrite Host. A form cannot add X-Forwarded-Host, so here it needs no trust.
    hosts = (request.headers.get("host"), request.headers.get("x-forwarded-host"), public)
    try:
        return urlsplit(url).netloc.lower() in {host.lower() for host in hosts if host}
    except ValueError:
        return False
