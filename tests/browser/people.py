"""Screens, seats and checks that browser tests share."""

from functools import cache
from pathlib import Path

from playwright.sync_api import expect

SMALL_PHONE = {"width": 360, "height": 640}
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}


def give_seat(context, url, seat):
    """Makes a seat that was taken through REST this browser's own."""
    context.add_cookies([{"name": "savernake", "value": seat.token, "url": url, "httpOnly": True}])


def connected(page):
    """The room's page, once its stream has delivered the present state."""
    expect(page.locator("html")).to_have_attribute("data-connection", "live")
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def opened(page, name):
    """The chat or the menu."""
    page.locator(f"#{name}-button").click()
    return page.locator(f"#{name}")


def confirm(page):
    """Says yes to the question that a button has just asked."""
    page.locator("#ask-yes").click()


def settled(page):
    """For a tap by coordinates, or a forced one. A locator's own click waits for this by itself."""
    expect(page.locator(".shields > *")).to_have_count(0)
    return page


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())  # a script tag would break the page's CSP
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    found = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n\n".join(found)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@cache
def _axe():
    return (Path(__file__).parent / "vendor" / "axe.min.js").read_text(encoding="utf-8")
