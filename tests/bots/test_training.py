import json
import sys

from benchmarks import train
from savernake.bots.hard.network import Network
from savernake.bots.odds import odds_of
from savernake.bots.plans import own_sketch
from savernake.rules import Mode
from tests.bots.positions import positions


def test_training_repeats_itself_and_its_weights_can_play(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "TABLES", [(2, Mode.STANDARD)])
    for name in ("one", "other"):
        options = ["--generations=2", "--decks=2", f"--out={tmp_path / name}"]
        monkeypatch.setattr(sys, "argv", ["train", *options])
        train.main()
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()
    game = positions("two", 1)[0]
    appraise = Network(json.loads((tmp_path / "one").read_bytes())).outlook(odds_of(game.deal), 2)
    assert appraise(own_sketch(game)) > own_sketch(game).score
