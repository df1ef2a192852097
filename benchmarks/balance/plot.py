"""The win rate of each starting animal and seat, against its fair share."""

from pathlib import Path

from matplotlib.figure import Figure

from .findings import FAIR_WITHIN, Findings


def draw(findings: Findings, path: Path) -> None:
    figure = Figure(figsize=(9, 6), layout="constrained")
    panels = figure.subplots(1, len(findings.games), sharey=True, squeeze=False)[0]
    for axes, players in zip(panels, findings.games, strict=True):
        fair, margin = 100 / players, 100 * FAIR_WITHIN
        axes.axvspan(fair - margin, fair + margin, color="#e4edcf")
        axes.axvline(fair, color="#6b7f3a", linewidth=1)
        for name, rate in (findings.animals(players) | findings.seats(players)).items():
            axes.plot([100 * end for end in rate.interval], [name, name], color="#5a3a1e")
            axes.plot(100 * rate.share, name, "o", color="#c2571a", markersize=5)
        axes.set_xlim(fair - 2 * margin, fair + 2 * margin, auto=False)
        axes.set(title=f"{players} players", xlabel="% of games won, with 95% interval")
    panels[0].invert_yaxis()
    figure.savefig(path, dpi=100)
