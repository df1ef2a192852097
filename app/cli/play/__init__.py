"""`savernake play`"""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Any

import typer

from ...bots.arena.functions import BadBot, load_plain_bot
from ...client import Client, ClientError, Game, Move, Option, Refused, Room, Seat, split_link
from ..support.failing import fail, failing_on, printable
from .commentary import Commentary
from .kept_seat import InUse, KeptSeat

DEFAULT_NAMES = ("Robot", "Robot 2", "Robot 3", "Robot 4")
_FIRST_CONTACT = 5  # seconds: a mistyped link should not be waited on as a restart is
_KEPT = "The seat is kept: run the same command to play on."


def play(
    room_url: Annotated[str, typer.Argument(metavar="ROOM_URL", help="The room's link.")],
    bot: Annotated[
        str, typer.Option(help="random, easy, medium, hard, or your own FILE.py:FUNCTION.")
    ] = "medium",
    name: Annotated[
        str | None, typer.Option(help="The seat's name; Robot by default, then Robot 2, ...")
    ] = None,
) -> None:
    """Take a seat in a room and play it to the end. Run it again to resume the same seat."""
    with failing_on(ClientError, BadBot):
        server, room_id = split_link(room_url)
        brain = _Brain(bot)
        logging.getLogger("savernake.client").addHandler(_Notices())
        with Client(server) as client:
            names = DEFAULT_NAMES if name is None else (name.strip(),)
            seat, kept = _sit(client, [KeptSeat(server, room_id, each) for each in names], room_id)
            with closing(kept):
                _play(seat, kept, brain)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


class _Brain:
    """Loaded before a seat is taken, so that a typing error leaves no empty chair behind."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self.settings: dict[str, Any] = {}
        self.latest: object = None
        self._choose: Any = load_plain_bot(spec, self.settings)

    def __call__(self, game: Game, options: list[Option]) -> Move:
        turn = game["turn"]
        try:
            move: Move = self._choose(game, options)
        except BadBot as cause:
            fail(f"turn {turn}: {self._spec} {cause}\n{_KEPT}")
        self.latest = move
        return move


def _sit(client: Client, choices: list[KeptSeat], room_id: str) -> tuple[Seat, KeptSeat]:
    """The seat that was left behind, or else a new one under the first name that is free."""
    for kept in _unused(sorted(choices, key=lambda kept: not kept.path.exists())):
        try:
            if seat := _resumed(client, kept, room_id):
                return seat, kept
            seat = client.join(room_id, kept.name, key=kept.state["key"])
        except Refused as refusal:
            if refusal.status < 429:  # the last word on this seat
                kept.forget()
            if refusal.code != "name_taken":
                raise
        else:
            kept.keep(seat=seat.id, token=seat.token)
            return seat, kept
    raise ClientError("name_taken: That name is in use in this room. Choose another with --name.")


def _unused(choices: list[KeptSeat]) -> Iterator[KeptSeat]:
    for kept in choices:
        try:
            kept.open()
        except InUse:
            continue
        except OSError as error:
            fail(
                f"Cannot keep the seat in {kept.path.parent}: {error.strerror}. "
                "Set XDG_STATE_HOME to a folder that you can write to."
            )
        yield kept


def _resumed(client: Client, kept: KeptSeat, room_id: str) -> Seat | None:
    """None if there is no seat to come back to, as after the host has removed it."""
    patience = client.patience
    if "token" not in kept.state:
        client.patience = _FIRST_CONTACT
    seats = client.room(room_id)["seats"]
    client.patience = patience
    if any(seat["id"] == kept.state.get("seat") for seat in seats):
        return Seat(client, room_id, kept.state["seat"], kept.state["token"])
    return None


def _play(seat: Seat, kept: KeptSeat, brain: _Brain) -> None:
    commentary = Commentary(seat.id)

    def follow(room: Room) -> None:
        brain.settings.update(room["settings"])  # the host may change them until the start
        commentary.follow(room)

    try:
        seat.play(brain, follow)
    except KeyboardInterrupt:
        fail(f"\nStopped. {_KEPT}", 130)
    except Refused as refusal:
        if refusal.status == 422:
            fail(f"turn {commentary.turn}: {refusal}\nThe bot chose {brain.latest}\n{_KEPT}")
        if refusal.status in (401, 404):
            kept.forget()
        raise
    except ClientError as error:
        fail(f"{error}\n{_KEPT}")
    kept.forget()
