"""The table on the smallest phone, at its most crowded."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, SMALL_PHONE, assert_accessible, assert_fits, connected
from tests.browser.table.hands import send, stage

AWKWARD_NAMES = ["Лисичка 🦊", "<b>Al</b>", "ليلى بنت عبد الله", "W" * 20]

TARGETS = """() => [...document.querySelectorAll("#table button, .shown .free > *")]
    .filter((target) => target.checkVisibility())
    .map((target) => [target.outerHTML.slice(0, 80), target.getBoundingClientRect().toJSON()])"""
SPILLING = """() => [...document.querySelectorAll("html, .panned, #remark, #confirm, .tab")]
    .filter((it) => it.matches(".panned")
        || it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
    .map((box) => box.outerHTML.slice(0, 80))"""


def crowded_game(rest):
    """Four awkward names, and forests of 3 × 3 that can still grow every way."""
    host = rest.create(AWKWARD_NAMES[0], hints=True, turn_seconds=3600, seed=1, shared_trails=True)
    seats = [host, *(rest.join(host.room, name) for name in AWKWARD_NAMES[1:])]
    by_id = {seat.id: seat for seat in seats}
    game = rest.act(host, "POST", "/start").json()["game"]
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        for pick in ("rooster", "armadillo", "goat", "rabbit"):
            game = send(rest, by_id[game["to_move"]], pick, x, y)["game"]
    return by_id[game["to_move"]]


@pytest.mark.parametrize("locale", ["en", "ru", "uk"])
def test_a_turn_on_five_by_five_cells_needs_no_scrolling_and_no_small_target(visit, rest, locale):
    page = connected(visit(seat=crowded_game(rest), size=SMALL_PHONE, locale=locale))
    expect(page.locator("#tips")).to_be_visible()
    expect(page.locator("#clock")).to_be_visible()
    expect(page.locator(".shown .plot")).to_have_attribute("viewBox", "-212 -212 524 524")
    assert page.evaluate(SPILLING) == []
    stage(page, "goat")
    expect(page.locator("#change-bonus")).to_be_visible()

    assert page.evaluate(SPILLING) == []
    for target, box in page.evaluate(TARGETS):
        assert min(box["width"], box["height"]) >= 44, target
        assert box["right"] <= SMALL_PHONE["width"], target
        assert box["bottom"] <= SMALL_PHONE["height"], target

    page.locator(".shown .total").evaluate(
        "(it) => it.innerHTML = '<b>188</b><b class=after>→ 199</b>'"
    )
    assert page.evaluate(SPILLING) == []


def test_awkward_names_show_as_typed_and_break_nothing(visit, rest):
    seat = crowded_game(rest)
    page = connected(visit(seat=seat, size=SMALL_PHONE))
    assert sorted(page.locator(".tab .name").all_text_contents()) == sorted(AWKWARD_NAMES)
    stage(page)
    assert_accessible(page)
    page.set_viewport_size(DESKTOP)
    assert page.evaluate(SPILLING) == []
    assert_accessible(page)
    for name in AWKWARD_NAMES:
        expect(page.locator("#table-log")).to_contain_text(name)
    assert_fits(page)
