"""What `savernake serve` tells its host."""

import re
import socket
import subprocess

import httpx
import pytest

from savernake.cli.serve import greeting
from savernake.config import Config
from savernake.rooms import admin
from tests.support.hosting import command, process
from tests.support.server import SAVERNAKE, environment, free_port
from tests.support.sql import sql


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("savernake.server.running.run", lambda *_: pytest.fail("it started"))


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def refused(*flags, **settings):
    result = command("serve", "--port", 0, *flags, **settings)
    assert result.exit_code in (1, 2)
    assert result.stdout == ""
    return result.stderr


def test_with_no_settings_the_printed_link_works_at_once(tmp_path):
    serve = [*SAVERNAKE, "serve", "--port", "0"]
    with subprocess.Popen(serve, env=environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert httpx.get(f"{link}/healthz", timeout=60, verify=False).is_success
            assert "--host 0.0.0.0" in server.stdout.readline()
        finally:
            server.terminate()
    assert (tmp_path / "savernake.db").exists()


@pytest.mark.parametrize(
    ("settings", "address", "said"),
    [
        ({"host": "0.0.0.0"}, "192.168.1.7", "share it: http://192.168.1.7:8000"),
        ({"host": "0.0.0.0"}, None, "set SAVERNAKE_PUBLIC_URL"),
        ({"host": "::1"}, None, "http://[::1]:8000"),
        ({"public_url": "https://play.example/"}, None, "share it: https://play.example"),
    ],
)
def test_the_link_is_one_that_a_phone_can_open(monkeypatch, settings, address, said):
    monkeypatch.setattr("savernake.web.addresses._home_address", lambda _: address)
    assert said in greeting(Config(**settings))


def test_a_taken_port_is_named_and_the_database_left_alone(taken_port, tmp_path):
    result = process("serve", "--port", taken_port, cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {taken_port} is already in use.")
    assert f"--port {taken_port + 1}" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_taken_metrics_port_is_named(taken_port):
    assert refused(metrics_port=taken_port).startswith("SAVERNAKE_METRICS_PORT")


def test_several_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    assert re.search(r"SQLite cannot.*postgresql://", refused("--workers", 2), re.DOTALL)
    assert list(tmp_path.iterdir()) == []


def test_a_database_out_of_reach_is_named_but_not_its_password():
    said = refused(database_url=f"postgresql://ana:hunter2@127.0.0.1:{free_port()}/games")
    assert "Connection refused" in said
    assert "SAVERNAKE_DATABASE_URL" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("games.db", "cannot be read"),
        ("sqlite://", "any other kind"),
        ("mysql://localhost/games", "any other kind"),
        ("sqlite://data/games.db", "three slashes"),
        ("sqlite:///notes.txt", "not a database"),
        ("sqlite:///notes.txt/games.db", "folder"),
    ],
)
def test_a_database_that_cannot_be_used_is_explained(tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("These are not games. " * 20)
    assert cause in refused(database_url=url)


def test_a_newer_releases_database_is_left_alone():
    admin.prepare(Config())
    sql("sqlite:///savernake.db", "UPDATE alembic_version SET version_num = '9999'")
    assert "A newer release wrote it" in refused()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bot_delay", "soon"),
        ("bot_delay", "nan"),
        ("rate_limits", "sometimes"),
        ("log_level", "loud"),
        ("keep_lobby_days", -1),
        ("public_url", "play.example"),
        ("public_url", "https://play.example/games"),
        ("public_url", "https://play.example:port"),
        ("trusted_proxies", "nginx"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    assert refused(**{name: value}).startswith(f"SAVERNAKE_{name.upper()}: ")


def test_a_bad_flag_is_named_as_a_flag():
    assert refused("--workers", 0).startswith("--workers: ")


def test_a_misspelt_setting_is_pointed_out():
    assert "Did you mean SAVERNAKE_DATABASE_URL?" in refused("--workers", 2, databse_url="x")


@pytest.mark.parametrize("content", [None, "{", '{"animals": [], "paths": []}'])
def test_a_bad_deck_is_named(tmp_path, content):
    if content:
        (tmp_path / "deck.json").write_text(content)
    assert refused("--deck", "deck.json").startswith("The deck deck.json cannot be used: ")
