"""Makes the database that test_upgrade.py opens, with the last release that had no players.

python -m tests.players.before_players CHECKOUT: commit 5cdd7d3, installed in its .venv.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.store.kept import FOLDER
from tests.support.api import Api, Seat
from tests.support.commands import known_game
from tests.support.server import SAVERNAKE, Server

FILE = FOLDER / "before-players" / "5cdd7d3.db"


def sit(browser, path, seat_id, **form):
    room = browser.post(path, data=form).headers["location"].removeprefix("/r/")
    return Seat(room, seat_id, browser.cookies["savernake"])


def games(server, api):
    """Two browsers' games, by what sets each apart: the seats, and the room when it was left."""
    ana, bo = (httpx.Client(base_url=server.url, verify=False) for _ in range(2))
    for browser in (ana, bo):
        browser.get("/")

    def together(guest=False):
        host = sit(ana, "/", 1, name="Ana")
        seats = [host, sit(bo, f"/r/{host.room}", 2, name="Bo")]
        if guest:
            ana.post(f"/r/{host.room}", data={"name": "Guest"})
            seats.append(Seat(host.room, 3, host.token))
        api.act(host, "POST", "/start").raise_for_status()
        return seats

    made = {"with a guest": together(guest=True), "ended early": together()}
    api.play(made["with a guest"])
    api.play(made["ended early"], 5)
    for seat in made["ended early"]:
        api.act(seat, "PUT", "/end-vote").raise_for_status()
    made["with a hint"] = [sit(ana, "/", 1, name="Ana", play="bot")]
    api.play(made["with a hint"], 1)
    while not api.act(made["with a hint"][0], "POST", "/hint").is_success:
        api.newer(api.room(made["with a hint"][0].room))
    api.play(made["with a hint"])
    made["daily"] = [sit(ana, "/", 1, name="Ana", play="daily")]
    api.play(made["daily"])
    made["to be damaged"] = [sit(bo, "/", 1, name="Bo", play="solo")]
    api.play(made["to be damaged"])
    made["running"] = together(guest=True)
    api.play(made["running"], 7)
    api.post("/records", json=known_game("solo")).raise_for_status()
    return {
        name: {"seats": list(map(asdict, seats)), "scores": scores(api.room(seats[0].room))}
        for name, seats in made.items()
    }


def scores(room):
    """Names and scores, the winner first."""
    names = {seat["id"]: seat["name"] for seat in room["seats"]}
    totals = {player["seat"]: player["score"]["total"] for player in room["game"]["players"]}
    return [[names[seat], totals[seat]] for seat in room["game"]["ranking"] or ()]


def main(checkout):
    SAVERNAKE[0] = str(Path(checkout, ".venv/bin/python"))
    FILE.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            with Api(server) as api:
                facts = games(server, api)
        finally:
            server.stop()
        command = [*SAVERNAKE, "backup", "--force", FILE]
        subprocess.run(command, env=server.environment, cwd=folder, check=True)
    FILE.with_suffix(".json").write_text(json.dumps(facts) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
