import pytest

from savernake.bots.arena.standings import Rate


@pytest.mark.parametrize(
    ("rate", "interval"),
    [(Rate(50, 100), (0.4038, 0.5962)), (Rate(0, 10), (0, 0.2775)), (Rate(10, 10), (0.7225, 1))],
)
def test_a_win_rate_has_wilsons_interval(rate, interval):
    assert rate.interval == pytest.approx(interval, abs=1e-4)
