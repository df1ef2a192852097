"""What a forest will score in the end, as a small neural network reckons it.

The network has one hidden layer. Its units lie side by side in one long Python integer, a lane of
bits each, so that adding a feature's weights to all of them is a single `+`, and the rectifier is
a mask. That makes a position cost microseconds with no numeric library.

benchmarks/train.py learns weights.json from self-play.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from ..plans import Appraise
from ..sketch.sketch import Sketch
from .encoder import Encoder

UNITS = 32  # the first half add points, the second half take them away
SCALE = 1000  # weights are whole thousandths of a point

_LANE = 30
_SIGN = 23  # the bits above it are headroom for adding lanes up
_FOLD = (1 << _LANE) - 1  # as with nines in decimal: a remainder by this is the sum of the lanes
_HALF = _LANE * UNITS // 2
_FIRST_HALF = (1 << _HALF) - 1


def packed(units: Sequence[int]) -> int:
    return sum(unit << _LANE * lane for lane, unit in enumerate(units))


# Added to every sum, so that no lane is negative and this bit is set where the unit is not either.
_SIGNS = packed([1 << _SIGN] * UNITS)


class Network:
    def __init__(self, weights: Mapping[str, Sequence[int]]) -> None:
        self._rows = {name: packed(units) for name, units in weights.items()}
        # A feature that never came up in training counts for nothing.
        self._encoder = Encoder(lambda name: self._rows.get(name, 0))

    def outlook(self, players: int) -> Appraise:
        """The appraisal for a table of this size: with more rivals there is less choice."""
        encode, start = self._encoder.encode, _SIGNS + self._rows[table_feature(players)]

        def appraise(sketch: Sketch) -> float:
            if not sketch.ground.cards_to_come:
                return sketch.score
            lanes = start + encode(sketch)
            signs = lanes & _SIGNS
            active = lanes & (signs - (signs >> _SIGN))
            to_come = (active & _FIRST_HALF) % _FOLD - (active >> _HALF) % _FOLD
            return sketch.score + to_come / SCALE

        return appraise


def table_feature(players: int) -> str:
    return f"players {players}"


@cache
def trained_network() -> Network:
    return Network(json.loads(files(__package__).joinpath("weights.json").read_bytes()))
