"""`savernake players delete`"""

from typing import Annotated

import typer

from ..players import admin
from ..rooms.model.tokens import as_typed
from .support.failing import fail, printable
from .support.hosting import Yes, ask_first, read_config, using_the_database

players = typer.Typer(no_args_is_help=True, help="Delete a player. Safe while the server runs.")


@players.command("delete")
def delete_player(
    player: Annotated[str, typer.Argument(help="Their id, as `rooms show` prints it.")],
    yes: Yes = False,
) -> None:
    """Do what "Forget me" does: their devices, name and chat go, and bots take their seats."""
    config, player_id = read_config(), as_typed(player)
    with using_the_database():
        if (name := admin.player(config, player_id)) is None:
            fail(f"There is no player {printable(player_id)}. See: savernake rooms show ROOM")
        if not yes:
            ask_first([f"{player_id}  {name}"])
        admin.delete_player(config, player_id)
    print(f"Deleted {player_id}")
