"""Who is asking, and what that lets them do in a room."""

from dataclasses import dataclass, field

from .errors import Forbidden, Unauthorized
from .room import Room
from .seat import Seat
from .tokens import digest_of


@dataclass(slots=True)
class Caller:
    """A program's token opens one seat. A browser has one token for all the seats that it takes,
    which is what gives it "my games" and several seats at one table.
    """

    token: str | None = field(default=None, repr=False)
    address: str = ""
    browser: bool = False
    digest: str | None = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.digest = digest_of(self.token) if self.token else None

    def seats(self, room: Room) -> list[Seat]:
        """The caller's seats here: none for a spectator."""
        return [seat for seat in room.seats if seat.key(self.digest)]

    def seated(self, room: Room) -> list[Seat]:
        seats = self.seats(room)
        if not seats:
            raise Unauthorized
        return seats

    def voice(self, room: Room) -> Seat:
        """The seat that the caller speaks as: on a shared device, the one to move if it can be."""
        seats, to_move = self.seated(room), room.to_move
        return to_move if to_move is not None and to_move in seats else seats[0]

    def holds(self, room: Room, seat_id: int) -> bool:
        return any(seat.key(self.digest) for seat in room.seats if seat.id == seat_id)

    def as_host(self, room: Room) -> Seat:
        self.seated(room)
        if not self.holds(room, room.host):
            raise Forbidden("Only the host can do that. Ask them to.")
        return room.seat(room.host)

    def as_owner(self, room: Room, seat_id: int) -> Seat:
        self.seated(room)
        seat = room.seat(seat_id)
        if not self.holds(room, seat_id):
            raise Forbidden("Only that seat's owner can do that. Use your own seat's id.")
        return seat
