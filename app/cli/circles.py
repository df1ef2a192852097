"""`savernake circles delete`"""

from typing import Annotated

import typer

from ..players import admin
from .support.failing import fail, printable
from .support.hosting import Yes, ask_first, id_in, read_config, using_the_database

circles = typer.Typer(no_args_is_help=True, help="Delete a circle. Safe while the server runs.")


@circles.command("delete")
def delete_circle(
    circle: Annotated[str, typer.Argument(help="Its id or link.")], yes: Yes = False
) -> None:
    """Delete a circle and its standings. Its members keep their games and results."""
    config, circle_id = read_config(), id_in(circle, "c")
    with using_the_database():
        if (found := admin.circle(config, circle_id)) is None:
            fail(f"There is no circle {printable(circle_id)}. Its link may have been replaced.")
        name, members = found
        if not yes:
            ask_first([f"{circle_id}  {name}", *(f"  {player}  {who}" for player, who in members)])
        admin.delete_circle(config, circle_id)
    print(f"Deleted {circle_id}")
