import pytest

from savernake.rules import (
    BadRotation,
    CellOccupied,
    Mode,
    NotAdjacent,
    OutsideForest,
    Placement,
    SharedTrail,
    Variant,
)
from savernake.rules.laying import lay, placements
from tests.rules.drawing import ANIMALS, forest, path

STANDARD = Variant()


@pytest.mark.parametrize(
    ("placement", "error"),
    [
        ((1, 0, 0), CellOccupied),
        ((0, 2, 0), NotAdjacent),
        ((4, 1, 0), NotAdjacent),
        ((4, 0, 0), OutsideForest),
        ((-1, 0, 0), OutsideForest),
        ((0, 1, 45), BadRotation),
    ],
)
def test_a_card_goes_in_an_empty_cell_beside_the_forest_within_its_square(placement, error):
    with pytest.raises(error):
        lay(forest("fox> WE WE WE"), path("NS"), Placement(*placement), STANDARD)


def test_a_duel_forest_that_has_grown_wide_can_no_longer_grow_tall():
    duel = Variant(Mode.DUEL)
    tall = "\nNS" * 3
    assert (0, 4, 0) in placements(forest(f"foxv WE WE WE{tall}"), path("NS"), duel)
    with pytest.raises(OutsideForest):
        lay(forest(f"foxv WE WE WE WE{tall}"), path("NS"), Placement(0, 4, 0), duel)


def test_a_path_may_not_join_two_animals_unless_the_table_allows_it():
    woods, between = forest("fox> . owl<"), Placement(1, 0, 0)
    with pytest.raises(SharedTrail):
        lay(woods, path("WE"), between, STANDARD)
    assert between in placements(woods, path("WE"), Variant(shared_trails=True))


def test_an_animal_may_not_face_the_end_of_another_animals_trail():
    with pytest.raises(SharedTrail):
        lay(forest("fox> WE"), ANIMALS["owl"], Placement(2, 0, 90), STANDARD)


def test_two_bends_may_not_join_two_animals_by_way_of_a_loop():
    woods = forest("""
        .     owlv  .
        fox>  .     WS
        .     NE    WN
    """)
    with pytest.raises(SharedTrail):
        lay(woods, path("WS+NE"), Placement(0, 1, 0), STANDARD)


def test_a_pair_that_already_shares_a_trail_does_not_count_against_a_placement():
    assert len(placements(forest("fox> owl<"), path("NS"), STANDARD)) == 6 * 4


def test_a_card_with_no_other_placement_may_join_two_animals():
    woods = forest("""
        NS    owlv  NS    NS
        fox>  .     owl<  NS
        NS    fox^  NS    NS
        NS    NS    NS    NS
    """)
    assert placements(woods, path("NS"), STANDARD) == tuple((0, 1, r) for r in (0, 90, 180, 270))
    assert len(lay(woods, path("NS"), Placement(0, 1, 0), STANDARD).tiles) == 16
