"""Databases that releases have made open whole, on SQLite and on PostgreSQL. See kept.py."""

import json
import shutil
from types import SimpleNamespace

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine

from tests.store.kept import FOLDER, KEYED, answers
from tests.support.api import Api, Seat
from tests.support.hosting import serving
from tests.support.sql import sql

FOR_GOOD = {f"keep_{kind}_days": 0 for kind in ("lobby", "abandoned", "finished")}


def pour(source, url):
    """Into an empty database, at the source's own revision, so that the server must migrate it."""
    [(revision,)] = sql(source, "SELECT version_num FROM alembic_version")
    config, tables = Config(), MetaData()
    config.set_main_option("script_location", "savernake.migrations:.")
    old, new = (create_engine(each, poolclass=NullPool) for each in (source, url))
    with old.connect() as reading, new.begin() as config.attributes["connection"]:
        command.upgrade(config, revision)
        tables.reflect(reading, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := reading.execute(table.select()).mappings().all():
                config.attributes["connection"].execute(table.insert(), rows)


@pytest.fixture(scope="module", params=sorted(FOLDER.glob("*.db")), ids=lambda path: path.stem)
def kept(request, tmp_path_factory, new_database):
    folder, url = tmp_path_factory.mktemp("kept"), new_database()
    copy = f"sqlite:///{shutil.copy(request.param, folder)}"
    if url.startswith("sqlite"):
        url = copy
    else:
        pour(copy, url)
    facts = json.loads(request.param.with_suffix(".json").read_text("utf-8"))
    with serving(folder, database_url=url, **FOR_GOOD) as [server], Api(server) as api:
        seats = {name: [Seat(**s) for s in room["seats"]] for name, room in facts["rooms"].items()}
        # Read before any test plays on.
        now = {
            name: answers(api, room["id"], next(iter(seats[name]), None))
            for name, room in facts["rooms"].items()
        }
        yield SimpleNamespace(api=api, facts=facts, seats=seats, now=now)


def without_additions(new, old):
    """Later releases may add fields. A clock's downtime may raise a version."""
    if isinstance(new, dict) and isinstance(old, dict):
        shared = {key: without_additions(new[key], old[key]) for key in old if key in new}
        return shared | (
            {"version": min(new["version"], old["version"])} if "version" in old else {}
        )
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


def test_every_room_reads_as_it_did(kept):
    for name, room in kept.facts["rooms"].items():
        assert without_additions(kept.now[name], room["answers"]) == room["answers"], name


def test_every_token_still_opens_its_seat(kept):
    for seat in (seat for seats in kept.seats.values() for seat in seats):
        mine = kept.api.get("/my-rooms", headers=seat.headers).json()["rooms"]
        assert seat.room in [room["id"] for room in mine]
    assert kept.api.post("/rooms", **KEYED).json()["token"] == kept.facts["keyed"]


def test_every_game_can_be_played_to_its_end(kept):
    host, _ = kept.seats["a public lobby"]
    kept.api.act(host, "POST", "/start").raise_for_status()
    for seat in kept.seats["paused, with stand-ins"]:
        kept.api.act(seat, "DELETE", f"/seats/{seat.id}/stand-in").raise_for_status()
    games = [seats for name, seats in kept.seats.items() if seats and name != "a locked lobby"]
    for seats in (*games, [Seat(**kept.facts["a bot to move"])]):
        assert kept.api.play(seats)["status"] == "finished"


def test_a_past_days_par_is_kept(kept):
    daily = kept.facts["daily"]
    assert kept.api.get("/daily", params={"day": daily["day"]}).json()["par"] == daily["par"]
