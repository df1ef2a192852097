"""A seat in someone's room, for one game or for a run of rematches."""

from collections.abc import Sequence
from contextlib import closing

from ...bots.arena.functions import BadBot
from ...client import Client, ClientError, Refused, Room, Seat
from ..support.failing import fail
from ..support.terminal import say
from .brain import Brain
from .commentary import Commentary
from .kept import Kept
from .lobby import Deserted, Lobby
from .tally import Tally

FIRST_CONTACT = 5  # seconds: a mistyped link should not be waited on as a restart is
_KEPT = "The seat is kept: run the same command to play on."


def sit(client: Client, server: str, room_id: str, names: Sequence[str]) -> tuple[Seat, Kept]:
    """The seat that was left behind, or else a new one under the first name that is free."""
    choices = [Kept(server, room_id, name) for name in names]
    for kept in filter(Kept.open, sorted(choices, key=lambda kept: not kept.path.exists())):
        try:
            if seat := _resumed(client, kept, room_id):
                return seat, kept
            seat = client.join(room_id, kept.name, key=kept.state["key"], program=True)
        except Refused as refusal:
            if refusal.status < 429:  # the last word on this seat
                kept.forget()
            if refusal.code != "name_taken":
                raise
        else:
            kept.keep(seat=seat.id, token=seat.token)
            return seat, kept
    raise ClientError("name_taken: That name is in use in this room. Choose another with --name.")


def play_match(seat: Seat, kept: Kept, brain: Brain, games: int, tally: Tally) -> None:
    tally.games |= kept.state.get("games", {})
    try:
        while True:
            if seat.room not in tally.games:
                tally.count(_play(seat, brain, games, len(tally.games)), seat.id)
                kept.keep(games=tally.games)
                if games > 1:
                    say(str(tally))
            if len(tally.games) >= games:
                break
            seat = seat.rematch()
            kept.keep(room=seat.room)
    except KeyboardInterrupt:
        fail(f"\nStopped. {_KEPT}", 130)
    except (BadBot, ClientError) as error:
        if isinstance(error, Deserted) or getattr(error, "status", None) in (401, 404):
            kept.forget()
            raise
        fail(f"{error}\n{_KEPT}")
    kept.forget()


def _resumed(client: Client, kept: Kept, room_id: str) -> Seat | None:
    """None if there is no seat to come back to, as after the host has removed it."""
    patience, room_id = client.patience, kept.state.get("room", room_id)
    if "token" not in kept.state:
        client.patience = FIRST_CONTACT
    seats = client.room(room_id)["seats"]
    client.patience = patience
    if any(seat["id"] == kept.state.get("seat") for seat in seats):
        return Seat(client, room_id, kept.state["seat"], kept.state["token"])
    return None


def _play(seat: Seat, brain: Brain, games: int, played: int) -> Room:
    if games > 1:
        say(f"Game {played + 1} of {games}")
    commentary = Commentary(seat.id, by_rounds=games == 1)
    with closing(Lobby(seat, rematch=played > 0)) as lobby:

        def follow(room: Room) -> None:
            commentary.follow(room)
            lobby.follow(room)

        return brain.play(seat, follow)
