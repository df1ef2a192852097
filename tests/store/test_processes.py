"""Beats, with the time of day in the test's hands."""

from contextlib import closing

import pytest
from sqlalchemy import insert, select

from savernake.store import processes
from savernake.store.database import Database
from savernake.store.migrate import migrate
from savernake.store.tables import rooms

SILENCE = 5


class Cluster:
    def __init__(self, database, monkeypatch):
        self.database, self._monkeypatch = database, monkeypatch

    def beat(self, process, at, returning=False):
        self._monkeypatch.setattr(processes, "time", lambda: at)
        return self.database.write_now(processes.beat, process, SILENCE, returning)

    def add(self, room, started, due, minder="a"):
        row = dict.fromkeys(("version", "turn", "said", "created_at", "changed_at"), 1)
        row |= {"id": room, "status": "playing", "listed": False, "state": "", "minder": minder}
        row |= {"turn_started_at": started, "due_at": due}
        self.database.write_now(lambda connection: connection.execute(insert(rooms), row))

    def deadlines(self):
        query = select(rooms.c.id, rooms.c.due_at)
        return self.database.read_now(lambda connection: dict(connection.execute(query).all()))

    def due(self, process):
        return self.database.read_now(processes.due, process, 10**6, 10)


@pytest.fixture
def cluster(new_database, monkeypatch):
    with closing(Database(new_database())) as database:
        migrate(database)
        yield Cluster(database, monkeypatch)


@pytest.mark.parametrize(("seconds", "returning"), [(1, True), (3600, True), (3600, False)])
def test_clocks_get_back_the_time_when_nobody_served(cluster, seconds, returning):
    cluster.beat("a", at=100)
    cluster.add("clock", started=90, due=150)
    cluster.add("later", started=100.5, due=160.5)
    cluster.add("bot", started=90, due=90)
    cluster.beat("b", at=100 + seconds, returning=returning)
    assert cluster.deadlines() == {"clock": 150 + seconds, "later": 160 + seconds, "bot": 90}


def test_clocks_run_on_while_any_process_serves(cluster):
    cluster.add("clock", started=90, due=150)
    cluster.beat("a", at=100)
    for at in range(102, 130, 2):
        cluster.beat("b", at)
    assert cluster.deadlines() == {"clock": 150}


def test_work_passes_to_the_others_when_its_process_falls_silent(cluster):
    cluster.add("bot", started=90, due=90)
    cluster.beat("a", at=100)
    cluster.beat("b", at=104)
    assert (cluster.due("a"), cluster.due("b")) == (["bot"], [])
    cluster.beat("b", at=106)
    assert cluster.due("b") == ["bot"]
    assert cluster.beat("a", at=107) is False


def test_work_passes_at_once_when_its_process_says_goodbye(cluster):
    cluster.add("bot", started=90, due=90)
    cluster.add("other", started=90, due=90, minder="c")
    for process in "abc":
        cluster.beat(process, at=100)
    cluster.database.write_now(processes.hand_over, "a")
    assert cluster.due("b") == ["bot"]
