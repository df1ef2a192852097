import pytest
from playwright.sync_api import expect

from tests.browser.people import assert_accessible, button, connected, opened


def say(rest, seat, text):
    rest.act(seat, "POST", "/chat", {"text": text}).raise_for_status()


def test_a_line_peeks_counts_as_unread_and_is_saved(visit, rest):
    first, second = rest.game()
    ana, bo = connected(visit(seat=first)), connected(visit(seat=second))
    opened(ana, "chat").get_by_label("Message").fill("Good <b>luck</b>")
    ana.keyboard.press("Enter")
    expect(bo.locator("#peek")).to_contain_text("Good <b>luck</b>")
    expect(ana.get_by_label("Message")).to_be_empty()
    button(ana, "🍀").click()
    expect(bo.locator("#unread")).to_have_text("2")
    expect(ana.locator("#unread")).to_be_hidden()
    assert_accessible(ana)

    bo.reload()
    expect(bo.locator("#unread")).to_have_text("2")
    expect(opened(bo, "chat").locator(".said")).to_contain_text(["Good <b>luck</b>", "🍀"])
    bo.reload()
    expect(connected(bo).locator("#unread")).to_be_hidden()


def test_text_focus_and_scroll_stay_while_others_move_and_talk(visit, rest):
    ana, bo = rest.game()
    for number in range(30):
        say(rest, ana, f"Line {number}")
    page = connected(visit(seat=bo))
    opened(page, "chat").get_by_label("Message").fill("I was ju")
    read = page.locator("#line-5")
    read.scroll_into_view_if_needed()
    place = read.bounding_box()

    rest.play([ana, bo], moves=1)
    say(rest, ana, "One more")
    expect(page.locator("#chat-lines")).to_contain_text("One more")
    page.evaluate("document.dispatchEvent(new CustomEvent('room:resync'))")
    connected(page).keyboard.type("st saying")
    expect(page.get_by_label("Message")).to_have_value("I was just saying")
    assert read.bounding_box() == pytest.approx(place, abs=1)


def test_someone_muted_is_neither_seen_nor_counted(visit, rest):
    ana, bo, cy = rest.lobby(3)
    page = connected(visit(seat=ana))
    opened(page, "chat").get_by_text("Mute someone").click()
    page.get_by_label("Mute: Bo").check()
    page.reload()
    say(rest, bo, "Noise")
    say(rest, cy, "Hello")
    expect(page.locator("#chat-lines li")).to_have_count(2)
    expect(page.locator("#unread")).to_have_text("1")
    chat = opened(page, "chat")
    expect(chat.get_by_text("Hello")).to_be_visible()
    expect(chat.get_by_text("Noise")).to_be_hidden()
    chat.get_by_text("Mute someone").click()
    page.get_by_label("Mute: Bo").uncheck()
    expect(chat.get_by_text("Noise")).to_be_visible()


def test_a_spectator_is_counted_and_reads_notices_in_their_language(visit, rest):
    ana, bo = rest.lobby()
    rest.act(ana, "POST", "/start")
    player, spectator = visit(seat=ana), connected(visit(f"/r/{ana.room}", locale="ru"))
    expect(opened(player, "chat")).to_contain_text("1 spectator")
    rest.act(bo, "PUT", "/end-vote")
    expect(player.locator("#chat-lines")).to_have_text("Bo votes to end the game.")
    expect(opened(spectator, "chat")).to_contain_text("Bo предлагает закончить игру.")
    expect(spectator.locator("#chat-text")).to_have_count(0)


def test_a_line_whose_answer_is_lost_is_posted_once_and_not_offered_again(visit, rest):
    ana, _ = rest.lobby()
    page = connected(visit(seat=ana))
    field = opened(page, "chat").get_by_label("Message")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/chat", lose_the_answer, times=1)
    with page.expect_event("requestfailed"):
        field.fill("Hello  there")
        field.press("Enter")
    expect(page.locator(".said")).to_have_count(1)
    expect(field).to_be_empty()


def test_a_line_that_is_sent_again_is_posted_once_and_the_field_stops_at_the_limit(visit, rest):
    ana, _ = rest.lobby()
    page = connected(visit(seat=ana))
    field = opened(page, "chat").get_by_label("Message")
    page.route("**/chat", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed") as slow:
        field.fill("Hello")
        field.press("Enter")
    expect(field).to_have_value("Hello")
    field.press("Enter")
    expect(page.locator(".said")).to_have_count(1)
    form = {"content-type": "application/x-www-form-urlencoded"}
    assert page.request.post(slow.value.url, data=slow.value.post_data, headers=form).ok  # at last

    field.focus()
    page.keyboard.insert_text("m" * 600)
    field.press("Enter")
    expect(page.locator(".said > bdi")).to_have_text(["Hello", "m" * 500])
