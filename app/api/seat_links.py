"""Moving a seat to another device."""

from fastapi import Response

from ..rooms import seat_links
from ..rooms.model import errors
from . import wire
from .deps import Anyone, RoomId, SeatId, WithToken, routes
from .problems import IN_A_ROOM, MAYBE_A_TOKEN, OWNING, SEATED, refusing
from .schemas import requests, responses

router = routes("Seat links")


@router.post(
    "/rooms/{id}/seats/{seat}/links",
    status_code=201,
    response_model=responses.SeatLink,
    responses=refusing(*OWNING, errors.Forbidden, errors.PublicRoom, errors.SeatNotAway),
)
async def issue_seat_link(id: RoomId, seat: SeatId, ask: WithToken) -> Response:
    """A link that opens your seat once, within ten minutes.

    In a room that has never been public, the host can also issue one for a seat that is away.
    The whole table is told, and whoever opens it can only play and chat.
    """
    issued = await seat_links.issue(ask.rooms, ask.caller, id, seat)
    url, expires_at = ask.origin + issued.path(id), wire.moment(issued.expires_at)
    return wire.response({"url": url, "code": issued.code, "expires_at": expires_at}, 201)


@router.post(
    "/rooms/{id}/claims",
    status_code=201,
    response_model=responses.Seated,
    responses=refusing(*IN_A_ROOM, errors.LinkExpired, errors.Removed),
    openapi_extra=MAYBE_A_TOKEN,
)
async def claim_seat(id: RoomId, body: requests.Claim, ask: Anyone) -> Response:
    """Use a seat link up, for a new token. The seat's earlier tokens keep working."""
    return ask.seat(await seat_links.claim(ask.rooms, ask.caller, id, body.code))


@router.post(
    "/rooms/{id}/seats/{seat}/reclaim",
    response_model=responses.Room,
    responses=refusing(*SEATED, errors.Forbidden),
)
async def reclaim_seat(id: RoomId, seat: SeatId, ask: WithToken) -> Response:
    """Shut out whoever was let into your seat by a link from the host."""
    return ask.answer(await seat_links.reclaim(ask.rooms, ask.caller, id, seat))


@router.post(
    "/rooms/{id}/claims/preview",
    response_model=responses.SeatOffer,
    responses=refusing(*IN_A_ROOM, errors.LinkExpired),
)
async def preview_claim(id: RoomId, body: requests.Claim, ask: Anyone) -> Response:
    """Which seat a link would open. It stays unused."""
    seat, borrowed = await seat_links.peek(ask.rooms, ask.caller, id, body.code)
    return wire.response({"seat": seat.id, "name": seat.name, "borrowed": borrowed})


@router.delete(
    "/rooms/{id}/seats/{seat}/token",
    response_model=responses.Room,
    responses=refusing(*SEATED, errors.Forbidden, errors.OnlyDevice),
)
async def drop_seat(id: RoomId, seat: SeatId, ask: WithToken) -> Response:
    """Let go of a seat that another device holds too."""
    return ask.answer(await seat_links.drop(ask.rooms, ask.caller, id, seat))
