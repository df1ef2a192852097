import pytest

from tests.support.players import Player


@pytest.fixture
def friends(api):
    return [Player.new(api, name) for name in ("Fern", "Moss", "Wren")]
