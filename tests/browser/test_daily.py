import re

from playwright.sync_api import expect

from tests.browser.people import assert_accessible, button, connected, opened
from tests.support.api import Seat


def test_the_daily_forest_ends_with_par_and_a_result_to_share(visit, rest, site):
    page = visit(permissions=["clipboard-read", "clipboard-write"])

    def tap_daily():
        page.goto("/")
        page.get_by_role("button", name="Daily forest").click()
        return connected(page).url.rpartition("/")[2]

    room = tap_daily()
    assert tap_daily() == room  # one that is under way goes on
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "savernake")
    points = rest.play([Seat(room, 1, token)])["game"]["players"][0]["score"]["total"]

    after = page.locator("#room-after")
    expect(after).to_contain_text("Par, the hard bot’s score", timeout=120_000)
    expect(after).to_contain_text("open when the day ends")
    expect(after.get_by_text("Replay", exact=True)).to_have_count(0)
    button(after, "Copy result").click()
    expect(page.locator(".toast")).to_have_text("Copied")
    daily = rest.get("/daily").json()
    assert re.fullmatch(
        rf"🌰 Savernake {daily['day']}\n{points} points? · par {daily['par']}\n"
        rf"([🟧🟨🟩🟫]{{5}}\n){{3}}{site.url}",
        page.evaluate("navigator.clipboard.readText()"),
    )
    assert_accessible(page)

    again = tap_daily()
    expect(opened(page, "menu")).to_contain_text(re.compile(rf"try 2.*score: {daily['par']}", re.S))
    rest.act(Seat(again, 1, token), "PUT", "/end-vote")
    expect(page.get_by_label("Your result")).to_have_value(re.compile("try 2"))
