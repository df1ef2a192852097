import pytest

from savernake.rooms import absence, pace
from savernake.rooms.model.errors import SeatNotAway
from savernake.rooms.model.messages import Kind
from tests.rooms.world import STALLED


def test_a_voter_who_declines_closes_the_vote(world):
    room_id, ana, bo, cy = world.game(3)
    world.do(absence.vote_to_end, ana, room_id)
    world.do(absence.vote_to_end, bo, room_id)
    room = world.do(absence.decline_to_end, cy, room_id)
    assert (room.end_votes, room.messages[-1].kind) == ((), Kind.DECLINED_TO_END)


def test_taking_a_vote_back_leaves_the_others(world):
    room_id, ana, bo, _ = world.game(3)
    world.do(absence.vote_to_end, ana, room_id)
    world.do(absence.vote_to_end, bo, room_id)
    assert world.do(absence.decline_to_end, ana, room_id).end_votes == (2,)


def test_votes_are_counted_when_a_voter_leaves_their_seat_to_a_bot(world):
    room_id, ana, bo = world.game()
    world.do(absence.vote_to_end, ana, room_id)
    assert world.do(absence.hand_to_bot, bo, room_id, 2).ended_early

    room_id, ana, bo = world.game()
    world.do(pace.propose_clock, ana, room_id, 60)
    assert world.do(absence.hand_to_bot, bo, room_id, 2).settings.turn_seconds == 60


def test_a_game_that_nobody_voted_to_end_goes_on_when_bots_have_every_seat(world):
    room_id, ana, bo = world.game()
    world.do(absence.hand_to_bot, ana, room_id, 1)
    assert world.do(absence.hand_to_bot, bo, room_id, 2).status == "playing"


def test_a_stalled_seat_can_go_to_a_bot_and_taking_it_back_does_not_reset_the_wait(world):
    room_id, ana, bo = world.game()
    world.clock.advance(STALLED - 2)
    with pytest.raises(SeatNotAway):
        world.do(absence.hand_to_bot, bo, room_id, 1)
    world.clock.advance(2)
    for _ in range(2):
        assert world.do(absence.hand_to_bot, bo, room_id, 1).seat(1).stand_in
        assert world.do(absence.take_back, ana, room_id, 1).host == 1
