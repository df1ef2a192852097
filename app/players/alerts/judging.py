"""Whether a waiting alert is still true, still wanted, and news to its player."""

from contextlib import suppress
from typing import NamedTuple

from ... import clock
from ...rooms.model.errors import RoomDamaged, RoomNotFound
from ...rooms.model.room import Chooser, Room, Status
from ...rooms.model.seat import Seat
from ...rooms.runtime.service import Rooms
from ...store.alerts import alert_outbox, alerts
from ...store.alerts.alert_outbox import Addressee, Waiting
from .kinds import Alert, AlertKind, warning_at
from .raising import SETTLE_SECONDS, keys_of

MOST_GAMES = 40  # of one player, for the badge
_MISSED_SECONDS = 5  # with two ticks, enough for a killed process to be given up for dead


class Verdict(NamedTuple):
    send: Alert | None
    then: Waiting | None  # what takes its place in the outbox


async def judge(rooms: Rooms, waiting: Waiting, to: Addressee, started_at: float) -> Verdict:
    """`started_at` is this process's start."""
    room, now = await rooms.ledger.read(waiting.room_id), clock.now()
    own = _own(room, to.keys)
    kinds = _still_true(AlertKind(waiting.kind), room, own, waiting.turn)

    # One alert waits for a room, so the clock's warning follows on from whatever came before it.
    warning = None
    if _waits_for(room, own) and (at := warning_at(room)):
        if at > now:
            warning = Waiting(waiting.device, room.id, AlertKind.CLOCK, room.turn, at, at)
        elif waiting.kind == AlertKind.CLOCK or waiting.raised_at < at:
            kinds.insert(0, AlertKind.CLOCK)

    kind = next((kind for kind in kinds if kind not in to.choices.muted), None)
    circle = None
    if kind is AlertKind.CIRCLE and room.circle:
        circle = await rooms.database.read(alert_outbox.circle_name, room.circle, to.player)
    if kind is None or (kind is AlertKind.CIRCLE and circle is None):
        return Verdict(None, warning)
    if await _is_looking(rooms, room, waiting, to.keys):
        again = _last_look(waiting, started_at, rooms.config.tick_seconds)
        return Verdict(None, waiting._replace(send_at=again) if now < again else warning)
    return Verdict(Alert(kind, room, own, circle or ""), warning)


async def games_waiting(rooms: Rooms, player: str, keys: frozenset[str]) -> int:
    count = 0
    for game in await rooms.database.read(alerts.running, player, MOST_GAMES):
        with suppress(RoomNotFound, RoomDamaged):
            room = await rooms.ledger.read(game.id, at_least=game.version)
            count += _waits_for(room, _own(room, keys))
    return count


def _still_true(kind: AlertKind, room: Room, own: list[Seat], turn: int) -> list[AlertKind]:
    """What an alert that was raised at `turn` can say now, the most pressing first."""
    match kind, room.status:
        case AlertKind.TURN | AlertKind.NUDGE, _:
            return [kind] if room.turn == turn and _waits_for(room, own) else []
        case AlertKind.ENDED, Status.FINISHED:
            return [kind] if own else []
        case AlertKind.STARTED | AlertKind.REMATCH, Status.PLAYING:
            seats = {seat.id for seat in own}
            if not own or any(p.seat in seats and p.by is Chooser.PERSON for p in room.log):
                return []
            return [AlertKind.TURN, kind] if _waits_for(room, own) else [kind]
        case AlertKind.REMATCH | AlertKind.CIRCLE, Status.LOBBY:
            unanswered = any(not seat.accepted for seat in own)
            vacant = not (own or room.full or room.settings.locked)
            return [kind] if unanswered or (kind is AlertKind.CIRCLE and vacant) else []
    return []


async def _is_looking(rooms: Rooms, room: Room, waiting: Waiting, keys: frozenset[str]) -> bool:
    tables = [room]
    if waiting.kind == AlertKind.REMATCH and room.rematch_of:  # the old table's page shows it too
        with suppress(RoomNotFound, RoomDamaged):
            tables.append(await rooms.ledger.read(room.rematch_of))
    return any(
        seat.id in presence.looking
        for table, presence in zip(tables, await rooms.presence.of_all(tables), strict=True)
        for seat in _own(table, keys)
    )


def _last_look(waiting: Waiting, started_at: float, tick_seconds: float) -> float:
    """Another process tells of a closed page only at its next tick, and a killed one never."""
    if waiting.raised_at < started_at:
        return started_at + 2 * tick_seconds + _MISSED_SECONDS
    return waiting.raised_at + SETTLE_SECONDS + tick_seconds


def _own(room: Room, keys: frozenset[str]) -> list[Seat]:
    return [seat for seat in room.seats if keys & keys_of([seat])]


def _waits_for(room: Room, own: list[Seat]) -> bool:
    return (seat := room.to_move) is not None and not seat.bot and seat in own
