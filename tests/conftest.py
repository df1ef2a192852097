"""Real servers on real databases."""

import gc
import os
import signal

import pytest

from tests.support.api import Api
from tests.support.postgres import Postgres, programs
from tests.support.server import Server


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and would hand that on to the programs under test.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["SAVERNAKE_PUSH_HOSTS"] = "off"  # no test may reach a real push service
    gc.set_threshold(100_000)  # the libraries that the tests import are a large heap to walk


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test may skip for want of a program on a laptop, but never in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    if programs() is None:
        pytest.skip("PostgreSQL is not installed")
    cluster = Postgres().start()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database_kind(request):
    return request.param


@pytest.fixture(scope="session")
def new_database(request, database_kind, tmp_path_factory):
    """Makes the URL of an empty database. A test that uses this runs on both kinds."""
    if database_kind == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/savernake.db"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server on SQLite, shared by tests that leave it running."""
    server = Server(tmp_path_factory.mktemp("site")).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def _servers():
    """By kind of database. pytest would stop one for the other, and does so in every file."""
    servers = {}
    yield servers
    for server in servers.values():
        server.stop()
    for server in servers.values():
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def server(_servers, tmp_path_factory, database_kind, new_database):
    """As `site`, once on each kind of database, with seats that are soon away or stalled."""
    if database_kind not in _servers:
        folder, hasty = tmp_path_factory.mktemp("server"), {"away_seconds": 2, "stalled_seconds": 2}
        _servers[database_kind] = Server(folder, database_url=new_database(), **hasty).start()
    return _servers[database_kind]


@pytest.fixture
def api(server):
    with Api(server) as client:
        yield client


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own. Those of one test share a database unless told not to."""
    servers = []

    def start(*arguments, **settings):
        servers.append(Server(tmp_path, *arguments, **settings))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()
