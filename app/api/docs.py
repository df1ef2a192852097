"""The OpenAPI schema, and a page to try it on that needs no other site."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi

from .problems import Problem

router = APIRouter(include_in_schema=False)

_DESCRIPTION = """\
Rooms, seats and moves of the card game Savernake Forest (an unofficial version).

There are no accounts. Taking a seat gives a secret `token`: send it as a bearer token.
Whoever knows a room's id may watch it. Errors are RFC 9457 problem documents with a stable `code`.
Later releases add fields, routes and codes, and rename or remove none.
"""


def describe(app: FastAPI) -> None:
    @cache
    def schema() -> dict[str, Any]:
        made = get_openapi(
            title="Savernake",
            version=version("savernake"),
            description=_DESCRIPTION,
            routes=app.routes,
            separate_input_output_schemas=False,
        )
        made["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        return made

    app.openapi = schema  # type: ignore[method-assign]
