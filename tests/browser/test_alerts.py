import re

from playwright.sync_api import expect

from tests.browser.people import assert_accessible, connected, opened
from tests.support.server import eventually

YOUR_TURN = "● Your turn · Savernake"

# A test has no ears, and a driven page always has the focus.
SPIES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at) };
document.hasFocus = () => false;
"""
NOTIFICATIONS = """async () => {
    const [worker] = await navigator.serviceWorker.getRegistrations();
    return worker?.active && (await worker.getNotifications()).map(({title}) => title);
}"""


def waiting_player(visit, rest, **options):
    """The page of the second to move, and a way to bring its turn round."""
    seats = rest.game()
    page = visit("/", seat=seats[1], **options)
    page.add_init_script(SPIES)
    page.goto(f"/r/{seats[1].room}")

    def play_until(own_turn):
        while (rest.room(seats[0].room)["game"]["to_move"] == seats[1].id) != own_turn:
            rest.play(seats, moves=1)
        expect(page).to_have_title(YOUR_TURN if own_turn else "Savernake")

    return connected(page), play_until


def test_a_turn_changes_the_title_and_icon_and_chimes_unless_muted(visit, rest):
    page, play_until = waiting_player(visit, rest)
    icon = page.locator("link[rel=icon]")
    opened(page, "menu")  # a browser makes no sound before the first tap
    assert_accessible(page)
    play_until(own_turn=True)
    expect(icon).to_have_attribute("href", re.compile("icon-turn.svg"))
    assert page.evaluate("notes") == 2

    page.get_by_label("Sound on my turn").uncheck()
    play_until(own_turn=False)
    expect(icon).to_have_attribute("href", re.compile("icon.svg"))
    play_until(own_turn=True)
    assert page.evaluate("notes") == 2

    page.reload()
    expect(page).to_have_title(YOUR_TURN)
    expect(page.get_by_label("Sound on my turn")).not_to_be_checked()


def test_a_notification_comes_only_if_asked_for_and_goes_with_the_turn(whole_browser, visit, rest):
    options = {"browser": whole_browser, "permissions": ["notifications"]}
    page, play_until = waiting_player(visit, rest, **options)
    play_until(own_turn=True)
    assert page.evaluate(NOTIFICATIONS) is None
    play_until(own_turn=False)

    opened(page, "menu").get_by_label("Notify me on my turn").check()
    eventually(lambda: page.evaluate(NOTIFICATIONS) == [])
    play_until(own_turn=True)
    eventually(lambda: page.evaluate(NOTIFICATIONS) == ["Your turn"])
    play_until(own_turn=False)
    eventually(lambda: page.evaluate(NOTIFICATIONS) == [])
