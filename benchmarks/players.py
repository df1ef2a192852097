"""What a player's page and a circle's cost, after few games and after many.

python -m benchmarks.players [POSTGRES_URL POSTGRES_URL]: two empty databases, or else SQLite.
"""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from sqlalchemy import Connection, insert, select

from savernake.store.database import Database
from savernake.store.players import result_sums
from savernake.store.players.player_tables import places, players, results

from .speed.servers import Servers, serving

SIZES = (100, 10_000)
_REQUESTS = 100
_ROUNDS = 5


def client_of(servers: Servers) -> httpx.Client:
    return httpx.Client(base_url=f"http://127.0.0.1:{servers.ports[0]}", timeout=60)


def play_in_a_circle(client: httpx.Client) -> tuple[str, str]:
    """One whole game of four members. Gives the founder's token and the circle's page."""

    def ask(method: str, path: str, token: str = "", **body: object) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = client.request(method, f"/api/v1{path}", json=body or None, headers=headers)
        return answer.raise_for_status().json()

    tokens = [ask("POST", "/players", name=name)["token"] for name in ("Ash", "Elm", "Fir", "Oak")]
    circle = ask("POST", "/circles", tokens[0], name="Thursdays")["id"]
    for token in tokens:
        ask("POST", f"/circles/{circle}/members", token)
        path = f"/rooms/{ask('POST', f'/circles/{circle}/next-game', token)['room']['id']}"
    room = ask("POST", f"{path}/start", tokens[0])
    while room["status"] == "playing":
        legal = ask("GET", f"{path}/legal-moves")
        option = legal["options"][0]
        move = {"turn": legal["turn"], "pick": option["pick"], **option["placements"][0]}
        bonus = next(iter(option["bonuses"]), None)
        room = ask("POST", f"{path}/moves", tokens[legal["seat"] - 1], **move, bonus=bonus)
    return tokens[0], f"/c/{circle}"


def multiply(connection: Connection, size: int) -> None:
    """Store the one result again until there are `size`, with the places going round."""
    [result] = connection.execute(select(results)).mappings()
    placed = connection.execute(select(places)).mappings().all()
    numbers = range(result["id"] + 1, result["id"] + size)
    connection.execute(insert(results), [{**result, "id": n, "room_id": str(n)} for n in numbers])
    connection.execute(
        insert(places),
        [{**p, "result_id": n, "place": (p["place"] + n) % 4 + 1} for n in numbers for p in placed],
    )
    for player_id in connection.scalars(select(players.c.id)).all():
        result_sums.recount(connection, player_id)


def cost(servers: Servers, client: httpx.Client, path: str) -> tuple[float, float]:
    """Milliseconds for one page: of the server's CPU, and until it has been read."""
    before = servers.cpu_seconds()
    waits = [client.get(path).raise_for_status().elapsed for _ in range(_REQUESTS)]
    cpu = (servers.cpu_seconds() - before) / _REQUESTS
    return 1000 * cpu, 1000 * median(wait.total_seconds() for wait in waits)


def main(urls: list[str]) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix=".benchmark-", dir=".")))
        sites = {}
        urls = urls or [f"sqlite:///{folder}/{size}.db" for size in SIZES]
        for size, url in zip(SIZES, urls, strict=True):
            with serving(url) as servers, client_of(servers) as client:
                token, circle = play_in_a_circle(client)
            with closing(Database(url)) as database:
                database.write_now(multiply, size)
            servers = stack.enter_context(serving(url))
            client = stack.enter_context(client_of(servers))
            client.cookies["savernake"] = token
            sites[size] = servers, client, {"A player's": "/me", "A circle's": circle}

        print("| Page | Results | CPU, ms | Answered in, ms | CPU against the first |")
        print("| --- | --- | --- | --- | --- |")
        for page in ("A player's", "A circle's"):
            runs: dict[int, list[tuple[float, float]]] = {size: [] for size in SIZES}
            for _ in range(1 + _ROUNDS):  # in turns, so that noise falls on both; one to warm up
                for size, (servers, client, paths) in sites.items():
                    runs[size].append(cost(servers, client, paths[page]))
            figures = {size: list(map(median, zip(*runs[size][1:], strict=True))) for size in SIZES}
            for size, (cpu, wait) in figures.items():
                ratio = cpu / figures[SIZES[0]][0]
                print(f"| {page} | {size:,} | {cpu:.1f} | {wait:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
