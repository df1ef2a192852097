"""Someone reads every page and every event."""

import json
from hashlib import sha256

from savernake.rules.deck import DeckName, named_deck_file
from tests.support.api import Api


def everything_shown(reader, room):
    with reader.events(room) as events:
        streamed = next(events) + next(events)
    paths = [
        "/",
        "/lists",
        *(f"/r/{room}{page}" for page in ("", "/log", "/claim", "/record.json")),
    ]
    return streamed + "".join(reader.get(path).text for path in paths)


def test_no_token_nor_its_hash_nor_a_seat_links_code_is_shown(guest, rest):
    seats = rest.lobby(public=True)
    room = seats[0].room
    code = rest.act(seats[1], "POST", f"/seats/{seats[1].id}/links").json()["code"]
    secrets = [code, *(seat.token for seat in seats)]
    secrets += [sha256(secret.encode()).hexdigest() for secret in secrets]
    for step in (
        lambda: None,
        lambda: rest.act(seats[0], "POST", "/start"),
        lambda: rest.play(seats),
    ):
        step()
        for reader in (guest(seats[0]), guest()):
            shown = everything_shown(reader, room)
            assert "Bo" in shown
            assert not [secret for secret in secrets if secret in shown]


def test_an_animal_is_named_nowhere_until_it_is_dealt(guest, start_server, tmp_path):
    deck = json.loads(named_deck_file(DeckName.HARVEST))
    for number, card in enumerate(deck["animals"] + deck["paths"]):
        card["id"] = f"secret{number:02}"  # a host's own animal is called by its id
    (tmp_path / "deck.json").write_text(json.dumps(deck))
    server = start_server(deck=tmp_path / "deck.json")
    ids = {card["id"] for card in deck["animals"] + deck["paths"]}

    def among(text):
        return {card for card in ids if card in text.lower()}

    with Api(server) as rest:
        seats, dealt = rest.game(), set()
        for _ in range(4):
            dealt |= among(json.dumps(rest.room(seats[0].room)))
            for reader in (guest(seats[0], server), guest(server=server)):
                assert set() < among(everything_shown(reader, seats[0].room)) <= dealt
            rest.play(seats, moves=1)
    assert len(dealt) < len(ids) / 2


def test_spectators_read_notices_but_not_the_chat(guest, rest):
    ana, bo = rest.game()
    rest.act(ana, "POST", "/chat", {"text": "Meet at noon"})
    rest.act(ana, "PUT", "/end-vote")
    assert "Meet at noon" in everything_shown(guest(bo), ana.room)
    watched = everything_shown(guest(), ana.room)
    assert "votes to end" in watched
    assert "Meet at noon" not in watched
