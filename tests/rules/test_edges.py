"""How far a forest can grow."""

from itertools import product

import pytest

from savernake.rules import Edge, Mode
from savernake.rules.edges import cut_off, reach_of
from savernake.rules.trails import trail_of
from tests.rules.drawing import forest

SQUARE, DUEL = Mode.STANDARD.forest_size, Mode.DUEL.forest_size
SIDES, ENDS = {Edge.E, Edge.W}, {Edge.N, Edge.S}


def block(columns, rows):
    return forest("\n".join(["fox> " * columns] * rows))


@pytest.mark.parametrize(
    ("size", "columns", "rows", "fixed"),
    [
        (SQUARE, 3, 3, set()),
        (SQUARE, 4, 1, SIDES),
        (SQUARE, 2, 4, ENDS),
        (SQUARE, 4, 4, SIDES | ENDS),
        (DUEL, 4, 4, set()),  # it may still grow either way
        (DUEL, 5, 3, set()),
        (DUEL, 5, 4, ENDS),
        (DUEL, 4, 5, SIDES),
        (DUEL, 1, 8, ENDS),
    ],
)
def test_an_edge_is_fixed_once_no_card_fits_beyond_it(size, columns, rows, fixed):
    laid = block(columns, rows)
    reach = reach_of(laid, size)
    assert set(reach.fixed) == fixed
    for cell in product(range(-9, 10), repeat=2):
        assert reach.covers(cell) == laid.fits(*cell, size)


def test_a_card_that_fixes_an_edge_ends_the_trails_that_lead_past_the_other_side_too():
    laid = forest("WeE fox< owlv")
    trails = [trail_of(laid, animal) for animal in laid.animals]
    reach = reach_of(laid, SQUARE)
    assert cut_off(trails, reach, reach.after((2, 0))) == [0]
    assert cut_off(trails, reach, reach.after((0, 1))) == []
