"""The benchmark that judges the deck can tell a lopsided one."""

from dataclasses import replace

from benchmarks.balance.findings import Findings
from benchmarks.balance.plot import draw
from benchmarks.balance.selfplay import Habit, SelfPlay
from savernake.bots.arena.standings import Rate
from savernake.rules import standard_deck


def test_a_deck_in_which_only_eggs_count_misses_its_targets(tmp_path):
    deck = standard_deck()
    lopsided = replace(deck, animals=tuple(replace(a, values=(1, 1, 9, 1)) for a in deck.animals))
    table = SelfPlay(lopsided, seed=1, players=2)
    never = Rate(sum(table.habit_wins(Habit.NEVER, number) for number in range(4)), 4)
    findings = Findings({2: [table.free(number) for number in range(8)]}, {Habit.NEVER: never})

    met = {target: met for target, _, met in findings.verdicts()}
    assert not met["No food is worth 15% more than another"]
    assert met["Never taking the rabbit does not beat free choice"]
    assert max(findings.foods(), key=findings.foods().get) == "egg"
    draw(findings, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
