"""`savernake rooms list` and `savernake rooms delete`"""

import json
import re
import sys
from typing import Annotated

import typer

from ..rooms import admin
from ..rooms.model.room import Status
from .support.failing import fail, printable
from .support.hosting import read_config, using_the_database

rooms = typer.Typer(no_args_is_help=True, help="List and delete rooms. Safe while the server runs.")

_LINE = "{:<12}  {:<8}  {:>5}  {:<16}  {}"


@rooms.command("list")
def list_rooms(
    status: Annotated[Status | None, typer.Option(help="Only rooms in this state.")] = None,
    limit: Annotated[int, typer.Option(min=0, max=10**9, help="How many to show; 0 for all.")] = 50,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
) -> None:
    """Show rooms, the most recently changed first."""
    with using_the_database():
        found = admin.entries(read_config(), status, limit + 1 if limit else None)
    shown = found[: limit or None]
    if as_json:
        print(json.dumps([each._asdict() for each in shown], default=lambda at: at.isoformat()))
    elif shown:
        print(_LINE.format("ROOM", "STATUS", "MOVES", "CHANGED (UTC)", "PLAYERS"))
        print("\n".join(map(_line, shown)))
    else:
        print("There are no such rooms." if status else "There are no rooms.")
    if len(found) > len(shown):
        print("There are more. Add --limit 0 to see all.", file=sys.stderr)


@rooms.command("delete")
def delete_rooms(
    names: Annotated[list[str], typer.Argument(metavar="ROOM...", help="Ids or links.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete rooms for good, with their games and chat."""
    config = read_config()
    with using_the_database():
        doomed = []
        for room_id in dict.fromkeys(map(_room_id, names)):
            if not (found := admin.entry(config, room_id)):
                fail(f"There is no room {printable(room_id)}, so nothing was deleted.")
            doomed.append(found)
        if not yes:
            print("\n".join(map(_line, doomed)))
            typer.confirm("Delete for good?", abort=True)
        for room in doomed:
            admin.delete(config, room.id)
            print(f"Deleted {room.id}")


def _room_id(name: str) -> str:
    link = re.search(r"/r/([^/?#]+)", name)
    return link[1] if link else name.strip()


def _line(room: admin.Entry) -> str:
    status = "damaged" if room.damaged else room.status
    changed = f"{room.changed_at:%Y-%m-%d %H:%M}" if room.changed_at else "?"
    line = _LINE.format(room.id, status, str(room.turn), changed, ", ".join(room.players))
    return printable(line.rstrip())
