"""Alerts that wait to be sent. A process claims one, and then settles it."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Executable,
    Insert,
    and_,
    bindparam,
    case,
    delete,
    func,
    or_,
    select,
    tuple_,
    update,
)

from ..database import upsert
from ..players.player_tables import circle_members, circles, devices, player_keys
from ..tables import processes
from .alert_tables import alerts
from .alerts import Choices, Subscription, choices, subscription


class Waiting(NamedTuple):
    device: str
    room_id: str
    kind: str
    turn: int
    raised_at: float
    send_at: float
    tries: int = 0


class Addressee(NamedTuple):
    player: str
    keys: frozenset[str]
    subscription: Subscription
    choices: Choices


class Outlook(NamedTuple):
    next_at: float | None  # when there will be something to claim
    unsent: int


_PLACE = (alerts.c.device, alerts.c.room_id)
_SKEW_SECONDS = 10
_puts: dict[tuple[str, bool], Insert] = {}  # making one costs more than running it


def _overdue(now: float | ColumnElement[float]) -> ColumnElement[bool]:
    """Whatever its `send_at`: its sender has died, or the system's clock has been put back."""
    orphaned = alerts.c.sender.is_not(None) & alerts.c.sender.not_in(select(processes.c.id))
    return orphaned | _from_the_future(now)


def _from_the_future(now: float | ColumnElement[float]) -> ColumnElement[bool]:
    return (alerts.c.kind != "clock") & (alerts.c.raised_at > now + _SKEW_SECONDS)


def put(connection: Connection, waiting: list[Waiting], *, giving_way: bool = False) -> None:
    """Each takes the place of the one before; if `giving_way`, not of other news of its turn."""
    if waiting:
        way = (connection.dialect.name, giving_way)
        if way not in _puts:
            _puts[way] = _put(connection, giving_way)
        connection.execute(_puts[way], [each._asdict() for each in sorted(waiting)])


def _put(connection: Connection, giving_way: bool) -> Insert:
    query = upsert(connection, alerts)
    new = query.excluded
    outdated = (alerts.c.turn != new.turn) | (alerts.c.kind == new.kind)
    return query.on_conflict_do_update(
        index_elements=_PLACE,
        set_={**{name: new[name] for name in Waiting._fields[2:]}, "sender": None},
        where=outdated if giving_way else None,
    )


@cache
def _outlook() -> Executable:
    """Made once, since it is asked every second."""
    now = bindparam("now", type_=Double)
    return select(
        select(func.min(alerts.c.send_at)).scalar_subquery(),
        select(alerts).where(_overdue(now)).exists(),
        select(func.count()).where(alerts.c.raised_at <= now).scalar_subquery(),
    )


def outlook(connection: Connection, now: float) -> Outlook:
    next_at, at_once, count = connection.execute(_outlook(), {"now": now}).one()
    return Outlook(now if at_once else next_at, count)


def claim(
    connection: Connection, process: str, now: float, until: float, limit: int
) -> list[Waiting]:
    """Take those that are due. Nobody else will before `until`, unless this process dies."""
    chosen = (
        select(*_PLACE)
        .where(or_(alerts.c.send_at <= now, _overdue(now)))
        .order_by(alerts.c.send_at)
        .limit(limit)
        .with_for_update(skip_locked=True)
    )
    query = update(alerts).where(tuple_(*_PLACE).in_(chosen.correlate(None)))
    raised_at = case((_from_the_future(now), now), else_=alerts.c.raised_at)
    query = query.values(sender=process, raised_at=raised_at, send_at=until)
    rows = connection.execute(query.returning(*(alerts.c[name] for name in Waiting._fields)))
    return [Waiting(*row) for row in rows]


def settle(connection: Connection, process: str, claimed: Waiting, then: Waiting | None) -> None:
    """Put `then` in a claimed alert's place, unless a newer one has taken it."""
    still = and_(
        alerts.c.device == claimed.device,
        alerts.c.room_id == claimed.room_id,
        alerts.c.sender == process,
        alerts.c.send_at == claimed.send_at,
    )
    if then is None:
        connection.execute(delete(alerts).where(still))
    else:
        connection.execute(update(alerts).where(still).values(sender=None, **then._asdict()))


def addressee(connection: Connection, device: str) -> Addressee | None:
    player = connection.scalar(select(devices.c.player_id).where(devices.c.digest == device))
    if player is None or (found := subscription(connection, device)) is None:
        return None
    keys = connection.scalars(select(player_keys.c.digest).where(player_keys.c.player_id == player))
    return Addressee(player, frozenset(keys), found, choices(connection, player))


def circle_name(connection: Connection, circle: str, player: str) -> str | None:
    """None unless the player is still a member."""
    member = (circle_members.c.player_id == player) & ~circle_members.c.removed
    query = select(circles.c.name).join(circle_members).where(circles.c.id == circle, member)
    return connection.scalars(query).first()
