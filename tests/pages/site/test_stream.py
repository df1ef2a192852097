import re


def parts_in(event):
    return set(re.findall(r'<hx-partial id="([\w-]+)"', event))


def first_state(events):
    assert next(events).startswith("event: edition\n")
    return next(events)


def at_version(events, room):
    return next(event for event in events if event.startswith(f"id: {room['version']}\n"))


def test_a_page_gets_every_part_at_first_and_then_only_what_a_move_changes(guest, rest):
    ana, bo = rest.game()
    with guest(bo).events(bo.room, f"playing-{bo.id}") as events:
        at_first = parts_in(first_state(events))
        later = parts_in(at_version(events, rest.play([ana, bo], moves=1)))
    assert "room" not in at_first
    assert {"chat-lines", "menu-seats", f"table-forest-{bo.id}"} <= at_first - later
    assert {"room-turn", f"table-forest-{ana.id}"} <= later


def test_a_page_is_not_sent_the_forests_that_it_already_shows(guest, rest):
    ana, bo = rest.game()
    last = rest.play([ana, bo], moves=2)["game"]["to_move"]
    rest.play([ana, bo], moves=1)
    forests = {f"table-forest-{seat.id}" for seat in (ana, bo)}
    owed_at = {3: set(), 2: {f"table-forest-{last}"}, 0: forests, 4: forests, -1: forests}
    for turn, owed in owed_at.items():
        with guest(bo).events(bo.room, f"playing-{bo.id}", turn=turn) as events:
            assert parts_in(first_state(events)) & forests == owed


def test_a_page_that_missed_the_start_gets_a_whole_new_body(guest, rest):
    ana, _ = rest.game()
    with guest(ana).events(ana.room, f"lobby-{ana.id}") as events:
        state = first_state(events)
    assert "room" in parts_in(state)
    assert f'data-shape="playing-{ana.id}"' in state


def test_players_of_one_room_each_get_their_own_language(guest, rest):
    ana, bo = rest.lobby()
    russian, ukrainian = (
        guest(ana, **{"accept-language": "ru"}),
        guest(bo, **{"accept-language": "uk"}),
    )
    with russian.events(ana.room) as first, ukrainian.events(ana.room) as second:
        assert "2 свободных места" in first_state(first)
        assert "2 вільні місця" in first_state(second)


def test_a_chat_line_forges_neither_an_event_nor_a_part(guest, rest):
    ana = rest.create()
    with guest(ana).events(ana.room, "lobby-1") as events:
        first_state(events)
        text = 'x\r\n\r\nevent: gone\ndata:\n\n</hx-partial><hx-partial id="room">'
        assert guest(ana).act(f"/r/{ana.room}/chat", text=text).status_code == 204
        event = at_version(events, rest.room(ana.room))
    assert len(event.splitlines()) == 2
    assert parts_in(event) == {"chat-lines"}
    assert "event: gone data: &lt;/hx-partial&gt;" in event
