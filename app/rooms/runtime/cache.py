"""The rooms that this process keeps in memory."""

from collections import OrderedDict

from ...config import Config
from ..model.room import Room


class RoomCache:
    def __init__(self, config: Config) -> None:
        self._capacity = config.cached_rooms
        self._rooms: OrderedDict[str, Room] = OrderedDict()

    def get(self, room_id: str) -> Room | None:
        return self._rooms.get(room_id)

    def put(self, room: Room) -> None:
        self._rooms[room.id] = room
        self._rooms.move_to_end(room.id)
        if len(self._rooms) > self._capacity:
            self._rooms.popitem(last=False)

    def drop(self, room_id: str) -> None:
        self._rooms.pop(room_id, None)
