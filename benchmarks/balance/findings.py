"""What the games say, as Markdown tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from savernake.bots.arena.standings import Rate
from savernake.rules import Food, Pick
from savernake.rules.moves import ADVISORS

from .selfplay import Habit, Outcome

FAIR_WITHIN = 0.05
FIRST_OF_TWO = 0.58
LEAST_PICKED = 0.12
FOODS_WITHIN = 1.15


@dataclass(frozen=True)
class Findings:
    games: Mapping[int, Sequence[Outcome]]  # by the number of players
    habits: Mapping[Habit, Rate]

    def animals(self, players: int) -> dict[str, Rate]:
        games = self.games[players]
        started = Counter(animal for game in games for animal in game.starts)
        won = Counter(game.starts[game.winner] for game in games)
        return {animal: Rate(won[animal], started[animal]) for animal in sorted(started)}

    def seats(self, players: int) -> dict[str, Rate]:
        games = self.games[players]
        won = Counter(game.winner for game in games)
        return {f"seat {seat + 1}": Rate(won[seat], len(games)) for seat in range(players)}

    def picks(self) -> dict[Pick, float]:
        """Each advisor's share of the two-player picks."""
        picks: Counter[Pick] = sum((game.picks for game in self.games[2]), Counter())
        return {advisor: picks[advisor] / picks.total() for advisor in ADVISORS}

    def foods(self) -> dict[Food, float]:
        """The points that each food brings to a forest, over all the games."""
        games = [game for played in self.games.values() for game in played]
        forests = sum(len(game.starts) for game in games)
        return {food: sum(game.food_points[food] for game in games) / forests for food in Food}

    def verdicts(self) -> list[tuple[str, str, bool]]:
        """Each target, the figure that comes nearest to missing it, and whether it is met."""
        picks, foods, first = self.picks(), self.foods(), self.seats(2)["seat 1"]
        spread = max(foods.values()) / min(foods.values())
        return [
            *(_fair("starting animal", count, self.animals(count)) for count in self.games),
            (
                f"2 players: the first seat wins at most {FIRST_OF_TWO:.0%}",
                str(first),
                first.share <= FIRST_OF_TWO,
            ),
            *(_fair("seat", count, self.seats(count)) for count in self.games if count > 2),
            (
                f"Each advisor is at least {LEAST_PICKED:.0%} of two-player picks",
                _listed(f"{advisor} {share:.1%}" for advisor, share in picks.items()),
                min(picks.values()) >= LEAST_PICKED,
            ),
            *(
                (
                    f"{habit.title()} taking the rabbit does not beat free choice",
                    f"wins {rate}",
                    rate.share <= 0.5,
                )
                for habit, rate in self.habits.items()
            ),
            (
                f"No food is worth {FOODS_WITHIN - 1:.0%} more than another",
                f"{spread - 1:.1%}: "
                + _listed(f"{food} {points:.1f}" for food, points in foods.items())
                + " points a forest",
                spread < FOODS_WITHIN,
            ),
        ]

    def summary(self) -> str:
        rows = [
            (target, figure, "yes" if met else "**no**") for target, figure, met in self.verdicts()
        ]
        return _table(("Target", "Measured", "Met"), rows)

    def details(self) -> str:
        columns = [self.animals(count) | self.seats(count) for count in self.games]
        rows = [
            (name, *(str(column.get(name, "")) for column in columns))
            for name in dict.fromkeys(name for column in columns for name in column)
        ]
        means = (fmean(game.mean_score for game in games) for games in self.games.values())
        rows.append(("(mean score)", *(f"{mean:.1f}" for mean in means)))
        return _table(("Win rate", *(f"{count} players" for count in self.games)), rows)


def _fair(what: str, players: int, rates: Mapping[str, Rate]) -> tuple[str, str, bool]:
    fair = 1 / players
    ranked = sorted(rates, key=lambda name: rates[name].share)
    return (
        f"{players} players: each {what} wins {fair:.0%} ± {100 * FAIR_WITHIN:.0f}",
        " to ".join(f"{name} {rates[name]}" for name in (ranked[0], ranked[-1])),
        all(abs(rate.share - fair) <= FAIR_WITHIN for rate in rates.values()),
    )


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(parts)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
