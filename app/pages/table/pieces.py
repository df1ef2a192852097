"""The macros of templates/table/pieces.html, as functions."""

from functools import cache
from typing import Any

from ...rules.variant import ROUNDS
from .. import drawing
from ..templating import environment


@cache
def pieces(locale: str) -> Any:
    """Calling a macro costs a fraction of rendering a template, and a move has little to spend."""
    template = environment(locale).get_template("table/pieces.html")
    return template.make_module({"draw": drawing, "rounds": ROUNDS})
