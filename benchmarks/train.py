"""Learn `hard`'s weights from self-play: python -m benchmarks.train

Each generation plays games by looking one move ahead with the network so far (the first plays
`medium`), and the network is then fitted to the points that the forests went on to gain: TD(λ).
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from savernake.bots.hard.encoder import Encoder
from savernake.bots.hard.network import SCALE, UNITS, Network, table_feature
from savernake.bots.medium import promise, with_rooster
from savernake.bots.plans import (
    Appraise,
    Plan,
    best_plan,
    each_placement,
    value_of,
    with_each_token,
)
from savernake.bots.sketch.sketch import Sketch
from savernake.rules import Game, Mode, Variant, standard_deck

WEIGHTS = Path(__file__).parents[1] / "app" / "bots" / "hard" / "weights.json"

TABLES = [(players, Mode.STANDARD) for players in (2,) * 16 + (3, 3, 4, 4, 4)]
TABLES += [(1, Mode.SOLO)] * 3 + [(2, Mode.DUEL)]
EXPLORATION = 0.15  # how often a player tries a move that it thinks a little worse
LAMBDA = 0.35
FIRST_GAMES = 1000  # of `medium`, which is quick, to start from
MEMORY = 20  # generations of games to learn from
BATCH = 256
DECAY = 0.1
COLUMNS = 416  # more than there are features

Floats: TypeAlias = NDArray[np.float32]
SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)


class Columns(dict[str, int]):
    """Gives each feature a byte of its own, so that the encoder's sum is the feature vector."""

    def row(self, name: str) -> int:
        return 1 << 8 * self.setdefault(name, len(self))


@dataclass
class Lesson:
    """One forest after each move, in order, and then the next forest."""

    features: NDArray[np.uint8]
    scores: Floats
    finished: NDArray[np.bool_]
    explored: NDArray[np.bool_]  # the move that led here was not the player's best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--games", type=int, default=150, help="in each generation")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    random, noise = Random("training"), np.random.default_rng(0)
    columns = Columns()
    weights = noise.normal(0, 0.02, (COLUMNS, UNITS)).astype(np.float32)
    network: Network | None = None
    lessons: list[Lesson] = []
    for generation in range(args.generations):
        games = args.games if network else FIRST_GAMES
        lessons = [*lessons[1 - MEMORY :], self_play(network, columns, games, random)]
        for rate in (0.003,) * (1 if network else 30) + (0.0015, 0.0004):
            error = fit(weights, lessons, rate, noise)
        table = {
            name: np.rint(weights[column] * SCALE).astype(int).tolist()
            for name, column in sorted(columns.items())
        }
        network = Network(table)
        rows = (f' "{name}": [{",".join(map(str, row))}]' for name, row in table.items())
        args.out.write_text("{\n" + ",\n".join(rows) + "\n}\n")
        mean = lessons[-1].scores[lessons[-1].finished].mean()
        print(f"generation {generation}: mean score {mean:.1f}, error {error:.2f}", flush=True)


def self_play(network: Network | None, columns: Columns, games: int, random: Random) -> Lesson:
    encoder = Encoder(columns.row)
    features, facts = bytearray(), []
    for number in range(games):
        players, mode = TABLES[number % len(TABLES)]
        game = Game.new(standard_deck().shuffled(random), players, Variant(mode))
        appraise = network.outlook(players) if network else promise
        for sketch, explored in play(game, appraise, random):
            vector = encoder.encode(sketch) + columns.row(table_feature(players))
            features += vector.to_bytes(COLUMNS, "little")
            facts.append((sketch.score, not sketch.ground.cards_to_come, explored))
    scores, finished, tried = np.array(facts, np.float32).T
    return Lesson(
        np.frombuffer(features, np.uint8).reshape(-1, COLUMNS), scores, finished > 0, tried > 0
    )


def play(game: Game, appraise: Appraise, random: Random) -> Iterator[tuple[Sketch, bool]]:
    """Each player's forest from the first card to the last, and where that player explored."""
    stories = [[(Sketch.of(player.forest, game.variant), False)] for player in game.players]
    while not game.over:
        story = stories[game.waiting[0]]
        sketch = story[-1][0]
        plans = [best_plan(sketch, *each, appraise) for each in game.on_offer.items()]
        best = plan = max(plans, key=lambda plan: with_rooster(game, plan))
        if random.random() < EXPLORATION:
            pick, card = random.choice(list(game.on_offer.items()))
            plan = one_of_the_best(each_placement(sketch, pick, card, appraise), random)
            plan = one_of_the_best(with_each_token(plan, appraise), random)
        story.append((plan.sketch, plan.move != best.move))
        game = game.play(plan.move)
    for story in stories:
        yield from story


def one_of_the_best(plans: list[Plan], random: Random) -> Plan:
    ranked = sorted(plans, key=value_of, reverse=True)
    return ranked[int(random.expovariate(1 / 3)) % len(ranked)]


def predict(weights: Floats, features: NDArray[np.uint8]) -> Floats:
    gains: Floats = np.maximum(features.astype(np.float32) @ weights, 0) @ SIGNS
    return gains


def targets(weights: Floats, lesson: Lesson) -> tuple[NDArray[np.uint8], Floats]:
    """The positions to learn from, and the points that each has still to gain."""
    believed = lesson.scores + predict(weights, lesson.features) * ~lesson.finished
    # An experiment says nothing about the position before it, so the network's belief stands.
    followed = ~lesson.finished & ~np.roll(lesson.explored, -1)
    final = believed
    for _ in range(12):  # by then, what lies further ahead has all but faded
        ahead = np.roll((1 - LAMBDA) * believed + LAMBDA * final, -1)
        final = np.where(followed, ahead, believed)
    return lesson.features[followed], (final - lesson.scores)[followed]


def fit(weights: Floats, lessons: list[Lesson], rate: float, noise: np.random.Generator) -> float:
    """One pass of AdamW over the lessons. Changes `weights`, and returns the typical error."""
    taught = (targets(weights, each) for each in lessons)
    features, gains = map(np.concatenate, zip(*taught, strict=True))
    batches = np.array_split(noise.permutation(len(gains)), len(gains) // BATCH + 1)
    momentum, spread, squares = np.zeros_like(weights), np.zeros_like(weights), 0.0
    for step, batch in enumerate(batches, 1):
        inputs = features[batch].astype(np.float32)
        hidden = np.maximum(inputs @ weights, 0)
        errors = hidden @ SIGNS - gains[batch]
        gradient = inputs.T @ (np.outer(errors, SIGNS) * (hidden > 0)) / len(batch)
        momentum += 0.1 * (gradient - momentum)
        spread += 0.01 * (gradient**2 - spread)
        size = np.sqrt(spread / (1 - 0.99**step)) + 1e-3
        weights -= rate * (momentum / size + DECAY * weights)
        squares += float(errors @ errors)
    return float(np.sqrt(squares / len(gains)))


if __name__ == "__main__":
    main()
