"""Each day's deal and par."""

from sqlalchemy import Connection, select, update

from ..database import upsert
from ..tables import dailies


def daily(connection: Connection, day: str) -> tuple[str, int | None] | None:
    """A day's cards and par, if it has been dealt."""
    row = connection.execute(select(dailies).where(dailies.c.day == day)).first()
    return (row.cards, row.par) if row else None


def deal_daily(connection: Connection, day: str, proposed: str) -> None:
    query = upsert(connection, dailies).values(day=day, cards=proposed)
    connection.execute(query.on_conflict_do_nothing())


def set_par(connection: Connection, day: str, par: int) -> None:
    unset = (dailies.c.day == day) & dailies.c.par.is_(None)
    connection.execute(update(dailies).where(unset).values(par=par))
