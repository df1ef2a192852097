"""`savernake play`"""

import json
import logging
import math
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from functools import partial
from typing import Annotated

import typer

from ...bots.arena.functions import BadBot, load_function
from ...client import Client, ClientError, Refused, split_link
from ...client.links import server_of
from ...rules import DeckName
from ..support.failing import fail, failing_on, printable
from ..support.terminal import say
from .brain import Brain
from .host import Host
from .kept import Kept
from .match import FIRST_CONTACT, play_match, sit
from .slots import Slots
from .tally import Tally

DEFAULT_NAMES = ("Robot", "Robot 2", "Robot 3", "Robot 4")
TABLES = 4
TURN_SECONDS = 120

_hosting = partial(typer.Option, rich_help_panel="Staying online")


def play(
    room_url: Annotated[
        str, typer.Argument(metavar="ROOM_URL", help="The room's link; with --host, the server's.")
    ],
    bot: Annotated[
        str, typer.Option(help="random, easy, medium, hard, or your own FILE.py:FUNCTION.")
    ] = "medium",
    name: Annotated[
        str | None, typer.Option(help="The seat's name; Robot by default, then Robot 2, ...")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Play N games by rematches, or as host stop after N."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the tally as JSON, and all else to stderr.")
    ] = False,
    host: Annotated[
        bool, _hosting("--host", help="Keep a public table open, and play whoever sits down.")
    ] = False,
    tables: Annotated[
        int | None, _hosting(min=1, max=20, help=f"Games at once; {TABLES} by default.")
    ] = None,
    private: Annotated[
        bool, _hosting("--private", help="Do not list the tables: only print their links.")
    ] = False,
    duel: Annotated[bool, _hosting("--duel", help="Offer duels.")] = False,
    deck: Annotated[
        DeckName | None, _hosting(case_sensitive=False, help="The server's own by default.")
    ] = None,
    turn_seconds: Annotated[
        int | None, _hosting(help=f"The clock; {TURN_SECONDS} by default.")
    ] = None,
) -> None:
    """Take a seat in a room and play it to the end. Run it again to resume the same seat."""
    if not host and (tables or private or duel or deck or turn_seconds):
        fail("--tables, --private, --duel, --deck and --turn-seconds go with --host.", 2)
    names, tally = DEFAULT_NAMES if name is None else (name.strip(),), Tally()
    logging.getLogger("savernake.client").addHandler(_Notices())
    try:
        with (
            failing_on(ClientError, BadBot),
            redirect_stdout(sys.stderr if as_json else sys.stdout),
        ):
            # Loaded before a seat is taken, so that a typing error leaves no empty chair behind.
            brain = partial(Brain, bot, load_function(bot))
            if host:
                settings: dict[str, object] = {
                    "public": not private,
                    "mode": "duel" if duel else "standard",
                    "turn_seconds": TURN_SECONDS if turn_seconds is None else turn_seconds,
                    "hints": False,
                    **({"deck": deck} if deck else {}),
                }
                _host(room_url, names, brain, settings, Slots(tables or TABLES, games), tally)
            else:
                _visit(room_url, names, brain(), games or 1, tally)
    finally:
        if as_json and tally.games:
            say(json.dumps(tally.shape()))


def _visit(link: str, names: Sequence[str], brain: Brain, games: int, tally: Tally) -> None:
    try:
        server, room_id = split_link(link)
    except ClientError as error:
        fail(f"{error}\nTo open a table of your own on a server, add --host.")
    with Client(server) as client:
        seat, kept = sit(client, server, room_id, names)
        with closing(kept):
            play_match(seat, kept, brain, games, tally)


def _host(
    link: str,
    names: Sequence[str],
    brain: Callable[[], Brain],
    settings: dict[str, object],
    slots: Slots,
    tally: Tally,
) -> None:
    server = server_of(link)
    kept = next(filter(Kept.open, (Kept(server, None, name) for name in names)), None)
    if kept is None:
        fail("A program of that name is hosting there already. Choose another with --name.")
    client = Client(server)  # left open for the tables' threads, which end with the process
    if "token" not in kept.state:
        client.patience = FIRST_CONTACT
    with closing(kept):
        hosting = Host(client, kept, brain, settings, slots, tally)
        client.patience = math.inf
        for stop in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
            if signal.getsignal(stop) is not signal.SIG_IGN:  # as under nohup
                signal.signal(stop, lambda *_: hosting.stopping.set())
        say(f"Hosting as {printable(kept.name)}. Ctrl-C stops.")
        try:
            hosting.run()
        except KeyboardInterrupt:
            fail("\nStopped. The same command comes back as the same player.", 130)
        except Refused as refusal:
            advice = "\nAdd --private, and share the links." * (refusal.code == "public_rooms_off")
            fail(f"{refusal}{advice}")


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print("\n".join(map(printable, record.getMessage().split("\n"))), file=sys.stderr)
