"""Downloading a record, and playing its deal again."""

from fastapi import APIRouter, Response

from ...rooms import records
from ...rooms.model.errors import InvalidRequest
from ...rooms.model.text import MAX_NAME
from ...rules.formats.record import record_file
from ..refusals import in_words
from ..visitor import Visitor
from .story import Story, once_finished

router = APIRouter()


@router.get("/r/{room_id}/record.json")
@once_finished
async def download(visitor: Visitor, story: Story) -> Response:
    response = visitor.send(record_file(story.record), "application/json")
    disposition = f'attachment; filename="savernake-{story.room.id}.json"'
    response.headers["content-disposition"] = disposition
    return response


@router.get("/r/{room_id}/again")
@once_finished
async def offer_the_deal(visitor: Visitor, story: Story) -> Response:
    return _again_form(visitor, story, _known_name(visitor, story))


@router.post("/r/{room_id}/again")
@once_finished
async def play_again(visitor: Visitor, story: Story) -> Response:
    async with visitor.request.form(max_files=0) as form:
        name = str(form.get("name", _known_name(visitor, story)))
    try:
        seated = await records.play_again(visitor.rooms, visitor.sitter(), story.room.id, name)
    except InvalidRequest as refusal:
        return _again_form(visitor, story, name, in_words(refusal, visitor.locale))
    await visitor.sat_down(seated.room.seat(seated.seat).name)
    return visitor.redirect(f"/r/{seated.room.id}")


def _known_name(visitor: Visitor, story: Story) -> str:
    return next((seat.name for seat in visitor.caller.seats(story.room)), visitor.name)


def _again_form(visitor: Visitor, story: Story, name: str, error: str | None = None) -> Response:
    status = 422 if error else 200
    return visitor.page(
        "replay/again.html", status=status, story=story, name=name, error=error, longest=MAX_NAME
    )
