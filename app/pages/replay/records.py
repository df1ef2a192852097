"""Downloading a record, uploading one, and playing its deal again."""

import json

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from ...rooms import records
from ...rooms.model.errors import InvalidRequest
from ...rooms.model.text import MAX_NAME
from ...rules.formats.files import MAX_BYTES
from ...rules.formats.record import record_shape
from ..refusals import in_words
from ..visitor import Visiting, Visitor
from .story import Story, once_finished

router = APIRouter()


@router.get("/r/{room_id}/record.json")
@once_finished
async def download(visitor: Visitor, story: Story) -> Response:
    lines = [f' "{key}": {_by_lines(value)}' for key, value in record_shape(story.record).items()]
    response = visitor.send("{\n" + ",\n".join(lines) + "\n}\n", "application/json")
    disposition = f'attachment; filename="savernake-{story.room.id}.json"'
    response.headers["content-disposition"] = disposition
    return response


@router.get("/watch")
async def ask_for_a_record(visitor: Visiting) -> Response:
    return _upload_form(visitor)


@router.post("/watch")
async def upload(visitor: Visiting) -> Response:
    try:
        async with visitor.request.form(max_files=1) as form:
            file = form.get("record")
            data = await file.read() if isinstance(file, UploadFile) else b""
        room = await records.upload(visitor.rooms, visitor.caller, data)
    except InvalidRequest as refusal:
        return _upload_form(visitor, refusal.status, str(refusal.__cause__ or refusal))
    except HTTPException as refusal:
        if refusal.status_code != 413:
            raise
        return _upload_form(visitor, refusal.status_code)
    return visitor.redirect(f"/r/{room.id}/replay")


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
    visitor.name = seated.room.seat(seated.seat).name
    return visitor.redirect(f"/r/{seated.room.id}")


def _by_lines(value: object) -> str:
    """A card or a move to a line, for those who open the file."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"  {_by_lines(item)}" for item in value) + "\n ]"
    return json.dumps(value, ensure_ascii=False)


def _upload_form(visitor: Visitor, status: int = 200, fault: str | None = None) -> Response:
    return visitor.page(
        "replay/watch.html", status=status, fault=fault, too_large=status == 413, most=MAX_BYTES
    )


def _known_name(visitor: Visitor, story: Story) -> str:
    return next((seat.name for seat in visitor.caller.seats(story.room)), visitor.name)


def _again_form(visitor: Visitor, story: Story, name: str, error: str | None = None) -> Response:
    status = 422 if error else 200
    return visitor.page(
        "replay/again.html", status=status, story=story, name=name, error=error, longest=MAX_NAME
    )
