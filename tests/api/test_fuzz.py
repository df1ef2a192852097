"""Schemathesis against a real server, with live rooms and tokens to work on."""

from collections import defaultdict
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.api import Api
from tests.support.server import Server
from tools.schema import RELEASED

SCHEMA = schemathesis.openapi.from_path(RELEASED)
# A stream has no end to check; tests/api/test_watch.py reads it.
OPERATIONS = [
    operation
    for operation in (result.ok() for result in SCHEMA.get_all_operations())
    if not operation.path.endswith("/events")
]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("fuzz")).start()
    with Api(server) as api:
        yield server, api
    server.kill()
    assert "Traceback" not in server.log, server.log


def live_seats(api):
    """A seat in a lobby, one whose turn it is, and one in a game that has ended."""
    playing, ended = api.game(), api.game()
    api.play(playing, 2)
    for seat in ended:
        api.act(seat, "PUT", "/end-vote").raise_for_status()
    to_move = api.room(playing[0].room)["game"]["to_move"]
    return [api.lobby()[0], next(seat for seat in playing if seat.id == to_move), ended[0]]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(target, operation):
    server, api = target
    seats, random, answers = live_seats(api), Random(0), defaultdict(int)
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @seed(0)
    @settings(
        max_examples=30,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(modes[0] | modes[1])
    def fuzz(case):
        if "id" in (case.path_parameters or {}) and random.random() < 0.1:
            check(case, {})
        for seat in seats if "id" in (case.path_parameters or {}) else seats[:1]:
            if "id" in (case.path_parameters or {}):
                case.path_parameters["id"] = seat.room
            if "seat" in (case.path_parameters or {}) and random.random() < 0.5:
                case.path_parameters["seat"] = seat.id
            check(case, seat.headers)

    def check(case, headers):
        if "after" in (case.query or {}) and operation.path.endswith("{id}"):
            case.query["wait"] = 0
        response = case.call_and_validate(base_url=server.url, headers=headers, checks=CHECKS)
        answers[response.status_code] += 1
        if response.status_code >= 400:
            documented = operation.definition.raw["responses"][str(response.status_code)]
            assert response.json()["code"] in documented["x-codes"]

    fuzz()
    assert answers.keys() - {401, 404}, "no request got past the door"
