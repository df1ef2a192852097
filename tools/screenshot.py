"""Makes the README's picture from a real server and browser: python -m tools.screenshot"""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, ViewportSize, expect, sync_playwright

from savernake.client import Client, Seat
from tests.support.browser import system_chromium
from tests.support.server import Server

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"
PHONE: ViewportSize = {"width": 390, "height": 760}
DESKTOP: ViewportSize = {"width": 1280, "height": 760}
SEED, ROUND = 8, 12

_SIDE_BY_SIDE = """
<body style="margin: 0; padding: 20px; display: flex; gap: 20px; background: #e6dfcd">
{}
</body>
"""
_SCREEN = '<img style="border-radius: 16px" src="data:image/png;base64,{}">'


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder)).start()
        try:
            with Client(server.url) as client:
                seat = _in_mid_game(client)
            browser = playwright.chromium.launch(executable_path=system_chromium())
            screens = [_staging(browser, server.url, seat, size) for size in (PHONE, DESKTOP)]
        finally:
            server.stop()
        width, height = PHONE["width"] + DESKTOP["width"] + 60, PHONE["height"] + 40
        page = browser.new_page(viewport={"width": width, "height": height})
        images = (_SCREEN.format(b64encode(screen).decode()) for screen in screens)
        page.set_content(_SIDE_BY_SIDE.format("".join(images)))
        picture = Image.open(BytesIO(page.screenshot()))
    picture.convert("RGB").save(PICTURE, optimize=True)
    print(PICTURE)


def _in_mid_game(client: Client) -> Seat:
    """A seat that has followed every hint against two bots, and is now to move."""
    seat = client.create_room("Ana", seed=SEED, deck="classic")
    seat.add_bot("medium")
    seat.add_bot("hard")
    room, path = seat.start(), f"/rooms/{seat.room}"
    while (game := room["game"]) and (game["round"], game["to_move"]) != (ROUND, seat.id):
        if game["to_move"] == seat.id:
            hint = client.request("POST", f"{path}/hint", token=seat.token)
            room = seat.move(game["turn"], hint["move"])
        else:
            room = client.request("GET", f"{path}?after={room['version']}")
    return seat


def _staging(browser: Browser, url: str, seat: Seat, size: ViewportSize) -> bytes:
    context = browser.new_context(viewport=size, locale="en-GB", reduced_motion="reduce")
    context.add_cookies([{"name": "savernake", "value": seat.token, "url": url}])
    page = context.new_page()
    page.goto(f"{url}/r/{seat.room}")
    page.locator("#hint").click()
    expect(page.locator("#confirm")).to_have_attribute("aria-disabled", "false", timeout=60_000)
    return page.screenshot()


if __name__ == "__main__":
    main()
