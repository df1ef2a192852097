"""Judging a finished game, one turn at a time."""

import logging
from dataclasses import replace

from ...bots.coach import Verdict, judge
from ..model.errors import RateLimited
from ..model.room import Room
from ..records import record_of
from ..runtime.bot_pool import Urgency
from ..runtime.service import Rooms

log = logging.getLogger(__name__)


async def judge_a_turn(rooms: Rooms, before: Room) -> Room:
    judged = before.review or ()
    turn, record = len(judged), record_of(before)
    game, played = replace(record, moves=record.moves[:turn]).positions()[-1], record.moves[turn]
    try:
        seed = before.bot_seed(turn)
        verdict = await rooms.bot_pool.think(
            Urgency.BACKGROUND, rooms.sponsor(before.id), judge, game, played, seed
        )
    except RateLimited:
        raise
    except Exception:
        log.exception("Room %s: turn %d could not be judged", before.id, turn)
        verdict = Verdict(turn, played, 0)
    return await rooms.ledger.change(
        before.id,
        lambda room: replace(room, review=(*judged, verdict)) if room.review == judged else room,
    )
