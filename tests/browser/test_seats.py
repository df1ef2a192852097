"""No seat is lost, and no game dies because someone walks away."""

from playwright.sync_api import expect

from tests.browser.people import assert_accessible, button, confirm, connected, opened
from tests.browser.table.hands import at_turn
from tests.support.api import Api
from tests.support.server import eventually


def strip(page):
    return page.locator("#room-situation")


def seat_link(page, label):
    button(opened(page, "menu"), label).click()
    expect(page.locator("#seat-link .qr svg")).to_be_visible()
    return page.locator("#seat-link-text").input_value()


def holds(page, *seats):
    shape = "-".join(["playing", *(str(seat.id) for seat in seats)])
    expect(page.locator("#room")).to_have_attribute("data-shape", shape)


def test_a_seat_moves_from_a_chat_apps_browser_to_the_real_one(visit, rest):
    seat, _ = rest.game()
    in_app = visit(seat=seat)
    link = seat_link(in_app, "Open on another device")
    assert_accessible(in_app)

    latecomer = visit(link.partition("#")[0])
    expect(latecomer.get_by_text("This link is cut short")).to_be_visible()
    latecomer.goto(link)  # opening uses nothing up
    real = visit(link)
    assert_accessible(real)
    button(real, "Play in this browser").click()
    holds(real, seat)
    assert "#" not in real.url
    holds(in_app, seat)

    button(latecomer, "Play in this browser").click()
    expect(latecomer.locator("main")).to_contain_text("has been used")


def test_the_host_links_an_away_seat_in_sight_of_all_and_its_owner_takes_it_back(visit, hasty):
    with Api(hasty) as rest:
        host, lost = rest.lobby()
        rest.act(host, "POST", "/start")
    ana = visit(seat=host, server=hasty)
    newcomer = visit(seat_link(ana, "Lost their seat? Make them a link"), server=hasty)
    button(newcomer, "Play in this browser").click()
    holds(newcomer, lost)
    expect(ana.locator("#chat-lines")).to_contain_text("Ana makes a new link to a seat: Bo.")

    owner = visit(seat=lost, server=hasty)
    button(strip(owner), "Take it back").click()
    holds(newcomer)
    expect(strip(newcomer)).to_contain_text("You are watching")
    expect(button(owner, "Take it back")).to_have_count(0)


def test_a_bot_stands_in_the_room_pauses_and_a_tap_brings_each_back(visit, rest):
    host = rest.create()
    rest.act(host, "POST", "/bots", {"level": "easy"})
    rest.act(host, "POST", "/start")
    page = connected(visit(seat=host))
    button(opened(page, "menu"), "Let a bot play for me").click()
    expect(strip(page)).to_contain_text("A bot is playing for you")
    expect(strip(page)).to_contain_text("Paused")
    assert_accessible(page)

    paused = rest.room(host.room)
    button(strip(page), "Resume").click()
    eventually(lambda: (room := rest.room(host.room))["paused"] and room["game"] != paused["game"])
    expect(strip(page)).to_contain_text("Paused")
    at_turn(page, rest.room(host.room)["game"]["turn"])
    button(strip(page), "I’m back").click()
    expect(strip(page)).to_be_hidden()
    assert rest.room(host.room)["seats"][0]["bot"] is None


def test_the_offer_to_hand_over_a_stalled_seat_appears_by_itself(visit, hasty):
    with Api(hasty) as rest:
        host, guest = rest.lobby()
        pages = {seat.id: connected(visit(seat=seat, server=hasty)) for seat in (host, guest)}
        slow = rest.act(host, "POST", "/start").json()["game"]["to_move"]
        stalling, waiting = pages.pop(slow), pages.popitem()[1]
        expect(strip(waiting)).to_contain_text("is taking a long time")
        expect(strip(stalling)).to_be_hidden()
        button(strip(waiting), "Let a bot play").click()
        expect(strip(stalling)).to_contain_text("A bot is playing for you")


def test_the_table_agrees_to_end_and_has_a_rematch_in_one_tap(visit, rest):
    first, second = rest.game()
    ana, bo = connected(visit(seat=first)), connected(visit(seat=second))

    def vote():
        button(opened(ana, "menu"), "End the game early…").click()
        button(ana, "End the game").click()
        expect(strip(bo)).to_contain_text("In favour: 1 of 2")

    vote()
    button(strip(ana), "Play on").click()
    expect(strip(bo)).to_be_hidden()
    vote()
    button(strip(bo), "Agree").click()
    confirm(bo)

    expect(button(ana, "Rematch")).to_be_visible()
    for link in ana.locator("#room-after a").all():
        assert ana.request.get(link.get_attribute("href")).ok
    button(ana, "Rematch").click()
    strip(bo).get_by_role("link", name="Join it").click()
    holds(ana, first)
    holds(bo, second)
    assert ana.url == bo.url
    assert first.room not in ana.url
