"""The coach's review of a finished game."""

from typing import NamedTuple

from fastapi import APIRouter, Response

from ...bots.coach import Verdict
from ...rooms import coach
from .. import drawing
from ..templating import render
from ..visitor import Visitor
from .chart import chart
from .steps import Step, step
from .story import Story, frame_around, once_finished

router = APIRouter()


class CostlyTurn(NamedTuple):
    turn: int
    round: int
    cost: int
    played: Step
    better: Step
    frame: drawing.Frame


@router.post("/r/{room_id}/review")
@once_finished
async def start_review(visitor: Visitor, story: Story) -> Response:
    await coach.ask_for_review(visitor.rooms, visitor.caller, story.room.id)
    return visitor.redirect(f"{story.path}/review")


@router.get("/r/{room_id}/review")
@once_finished
async def show_review(visitor: Visitor, story: Story) -> Response:
    """While the coach is thinking, the page asks again for just the verdicts."""
    room, locale = story.room, visitor.locale
    review, own = coach.review_of(room), visitor.viewer(room).seats
    costliest = [
        (room.seat(seat).name, [_costly(story, each, locale) for each in review.costliest[seat]])
        for seat in sorted(room.order, key=lambda seat: seat not in own)
        if review.done
    ]
    context = {"story": story, "review": review, "costliest": costliest, "drawing": drawing}
    if visitor.scripted:
        return visitor.send(render("replay/verdicts.html", locale, **context))
    totals = [review.totals[seat] for seat in room.order]
    return visitor.page(
        "replay/review.html", status=200, totals=totals, chart=chart(totals), **context
    )


def _costly(story: Story, verdict: Verdict, locale: str) -> CostlyTurn:
    game = story.positions[verdict.turn]
    played = step(game, story.record.moves[verdict.turn], locale)
    better = step(game, verdict.better, locale)
    frame = frame_around(played.player.forest, better.player.forest)
    return CostlyTurn(verdict.turn, game.round, max(round(verdict.cost), 1), played, better, frame)
