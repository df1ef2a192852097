"""The benchmark of a browser's turn makes the requests that a browser does."""

from email import message_from_bytes
from urllib.parse import parse_qs, urlsplit

from benchmarks.speed import browsing
from benchmarks.speed.tables import rehearse
from savernake.rules import Mode
from savernake.rules.formats.shapes import move_shape
from tests.browser.people import connected
from tests.browser.table.hands import at_turn, cell, pick_card


def described(method, url, headers, body):
    """The bonus's place and the rotation are the player's choice; the rest must be equal."""
    url, form = urlsplit(url), parse_qs(body or "")
    form = {name: name.startswith(("bonus", "rotation")) or value for name, value in form.items()}
    return method, url.path, parse_qs(url.query), sorted(map(str.lower, headers)), form


def rehearsed(request):
    line, _, rest = request.partition(b"\r\n")
    method, url, _ = line.decode().split()
    message = message_from_bytes(rest)
    return described(method, url, message.keys(), message.get_payload())


def test_a_turn_makes_the_requests_that_the_benchmark_counts(visit, rest):
    first, second, third, _ = rehearse(1, Mode.STANDARD)[:4]
    seats = {seat.id: seat for seat in rest.game(4, seed=1)}
    pages = {id: connected(visit(seat=seat)) for id, seat in seats.items()}

    def play_by_rest(turn):
        move = {"turn": turn.number, **move_shape(turn.move)}
        rest.act(seats[turn.seat], "POST", "/moves", move).raise_for_status()

    made = []
    pick_card(pages[first.seat])  # whatever the first turn asks for has now been asked
    for page in pages.values():
        at_turn(page, 0)
        page.on("request", lambda request: made.append(request))
    play_by_rest(first)
    for turn in (second, third):
        page = pages[turn.seat]
        at_turn(page, turn.number)
        pick_card(page, turn.passed_over)
        pick_card(page, turn.move.pick)
        cell(page, turn.move.x, turn.move.y).click()
        if turn is second:
            page.locator("#confirm").click()

    # The second turn whole, and the third up to its Confirm, on all four pages.
    counted = [
        rehearsed(request)
        for turn in (second, third)
        for request in browsing.whole_turn(seats[1].room, "", turn, browsing.Client.BROWSER)
    ]
    asked = [request for request in made if "/static/" not in request.url]
    assert [described(r.method, r.url, r.all_headers(), r.post_data) for r in asked] == counted[:-1]
