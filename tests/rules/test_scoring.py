from savernake.rules import Bonus, Food, Pick
from savernake.rules.bonuses import grant
from savernake.rules.scoring import score
from tests.rules.drawing import forest


def points(woods):
    return [stores.points for stores in score(woods).animals]


def test_an_animal_stores_what_it_meets_first_even_if_it_is_worth_nothing():
    (fox,) = score(forest("fox> WweE WneeE")).animals
    assert (fox.foods, fox.points) == (("worm", "egg", "nut"), 6)


def test_a_burrow_holds_one_more_food_and_a_drop_raises_each_of_its_kind():
    dug = grant(forest("fox> WweE WneeE"), Pick.ARMADILLO, Bonus(0, 0))
    assert points(dug) == [9]
    assert points(grant(dug, Pick.GOAT, Bonus(0, 0, Food.EGG))) == [11]


def test_a_trail_walked_backwards_gives_its_foods_in_reverse():
    assert points(forest("fox> WweE EneeW")) == [9]


def test_a_trail_ends_at_a_blank_edge():
    assert points(forest("fox> WeE NeS WeE")) == [5]


def test_a_trail_may_cross_one_card_twice():
    woods = forest("""
        owl>  WbS+EnN  WwS
        .     NeE      WN
    """)
    assert score(woods).animals[0].foods == ("berry", "egg", "worm", "nut")


def test_of_two_animals_on_one_trail_the_lower_scorer_is_discarded():
    owl, fox = score(forest("owl> WeE fox<")).animals
    assert (owl.discarded, owl.foods, owl.points) == (True, (), 0)
    assert (fox.discarded, fox.points) == (False, 5)


def test_of_two_equal_animals_on_one_trail_the_first_laid_stays():
    assert points(forest("fox> WeE fox<")) == [5, 0]


def test_the_back_of_an_animal_is_a_dead_end_like_any_other():
    assert points(forest("fox> WeE fox>")) == [5, 2]
