from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import track

from savernake.bots.arena.parallel import cores, in_parallel
from savernake.bots.arena.standings import Rate
from savernake.cli.reading import read_or_fail
from savernake.rules import read_deck, standard_deck

from .findings import Findings
from .plot import draw
from .selfplay import Habit, SelfPlay

Result = TypeVar("Result")


def main(
    forests: Annotated[int, typer.Option(min=240, help="At each size of table.")] = 36_000,
    seed: int = 1,
    deck: Annotated[str | None, typer.Option(metavar="FILE", help="Your own deck.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Where to save the plot.")] = None,
) -> None:
    """Play `medium` against itself. Ends with status 1 if the deck misses a target."""
    cards = standard_deck() if deck is None else read_or_fail(deck, read_deck)
    games = {
        players: _run(f"{players} players", SelfPlay(cards, seed, players).free, forests // players)
        for players in (2, 3, 4)
    }
    habits = {}
    for habit in Habit:
        job = partial(SelfPlay(cards, seed, 2).habit_wins, habit)
        wins = _run(f"Rabbit {habit}", job, 2 * (forests // 72))
        habits[habit] = Rate(sum(wins), len(wins))

    findings = Findings(games, habits)
    print(findings.details(), findings.summary(), sep="\n\n")
    if plot:
        draw(findings, plot)
    raise typer.Exit(0 if all(met for _, _, met in findings.verdicts()) else 1)


def _run(title: str, job: Callable[[int], Result], count: int) -> list[Result]:
    played = in_parallel(job, count, cores())
    return list(track(played, title, total=count, console=Console(stderr=True)))


if __name__ == "__main__":
    typer.run(main)
