"""Clients that stall, reading or writing."""

import asyncio
import json
import socket

import pytest
import uvicorn
from uvicorn.server import ServerState

from savernake.server import connection
from tests.support import loops
from tests.support.api import Api
from tests.support.follower import Follower
from tests.support.hosting import stalled_reader


def test_a_stalled_reader_delays_no_one_and_is_owed_only_the_latest(site):
    with Api(site) as api:
        seats = api.game(4, hints=False)
        room = api.play(seats, 56)
        with stalled_reader(site, room["id"]) as stalled, Follower(site, room["id"]) as eager:
            for number in range(300):
                api.act(seats[0], "POST", "/chat", {"text": str(number)}).raise_for_status()
            room = api.play(seats)
            assert eager.reaches(room)["status"] == "finished"

            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
            owed = b""
            while b"id: %d\n" % room["version"] not in owed:
                owed += stalled.recv(1 << 20)
    # All that the server and the system kept for it, of some four megabytes of events.
    assert len(owed) < 300_000 < 30 * len(json.dumps(room))


async def answer(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await asyncio.sleep(0.3)
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


@pytest.mark.parametrize(
    ("sent", "heard"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHost: loc", b""),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{", b""),
        (b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n", b"HTTP/1.1 204"),
    ],
)
def test_a_request_must_arrive_in_time_but_its_answer_need_not(monkeypatch, sent, heard):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 0.1)

    async def exchange():
        ours, theirs = socket.socketpair()
        ours.sendall(sent)
        served = connection.Connection(uvicorn.Config(answer, log_config=None), ServerState(), {})
        await asyncio.get_running_loop().connect_accepted_socket(lambda: served, theirs)
        reader, writer = await asyncio.open_connection(sock=ours)
        try:
            return await asyncio.wait_for(reader.read(), 30)
        finally:
            writer.close()

    assert loops.run(exchange())[:12] == heard
