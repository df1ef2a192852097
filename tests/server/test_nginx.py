"""The example in deploy/, run as it stands but for its ports, its files and its patience."""

import os
import shutil
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.api import Api, refusal
from tests.support.follower import Follower
from tests.support.hosting import client_at
from tests.support.server import eventually, free_port

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include example.conf;
}
"""


@pytest.fixture(scope="module")
def proxy(strict, tmp_path_factory):
    if not NGINX:
        pytest.skip("nginx is not installed")
    folder, port, example = tmp_path_factory.mktemp("nginx"), free_port(), EXAMPLE.read_text()
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{strict.port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]": "# ",
        "/etc/letsencrypt/live/play.example": str(folder),
        "proxy_read_timeout 60s": "proxy_read_timeout 15s",
    }.items():
        assert theirs in example
        example = example.replace(theirs, ours)
    (folder / "example.conf").write_text(example)
    (folder / "main.conf").write_text(MAIN)
    certify = [*CERTIFY.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)

    def listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "main.conf", "-e", "stderr"]) as nginx:
        try:
            eventually(listening)
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}")
        finally:
            nginx.terminate()


def test_links_are_the_public_ones(proxy):
    with client_at("127.0.0.3", proxy, host="play.example") as client:
        room = client.post("/rooms", json={"name": "Ana"}).json()["room"]
    assert room["url"] == f"https://play.example/r/{room['id']}"


def test_limits_count_the_visitors_own_address_whatever_they_claim(proxy):
    def create(address, claimed):
        with client_at(address, proxy, **{"x-forwarded-for": claimed}) as client:
            return client.post("/rooms", json={"name": "Ana"})

    assert create("127.0.0.4", "192.0.2.101").is_success
    assert create("127.0.0.4", "192.0.2.102").is_success
    assert refusal(create("127.0.0.4", "192.0.2.103")) == (429, "rate_limited")
    assert create("127.0.0.5", "127.0.0.4").is_success


def test_events_are_not_held_back_and_a_quiet_stream_is_not_dropped(proxy):
    with Api(proxy) as api:
        seats = api.game()
        with Follower(proxy, seats[0].room) as stream:
            # Seven bytes, which no buffer would let through, sent before the proxy gives up.
            eventually(lambda: any(line.startswith(":") for line in stream.lines))
            assert stream.reaches(api.play(seats, 1))["game"]["turn"] == 1
