"""Draws the picture that chat apps show for a link: python -m tools.preview"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from savernake.pages.assets import FOLDER
from savernake.pages.drawing import standalone
from savernake.pages.scene import scene
from tests.support.browser import system_chromium

WIDTH, HEIGHT = 1200, 630  # what Open Graph asks for

# The name alone, since one picture serves every language.
_PAGE = """
<style>
  {styles}
  body {{ display: grid; gap: 26px; place-content: center; justify-items: center; }}
  h1 {{ display: flex; gap: 24px; align-items: center; font-size: 92px; }}
  h1 svg {{ width: 96px; }}
  svg.forest {{ width: 1060px; border-radius: 28px; box-shadow: var(--shadow); }}
</style>
<h1>{icon} Savernake</h1>
{scene}
"""


def main() -> None:
    styles = "".join(
        (FOLDER / "css" / name).read_text("utf-8") for name in ("base.css", "cards.css")
    )
    icon = (FOLDER / "img" / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.set_content(_PAGE.format(styles=styles, icon=icon, scene=standalone(scene())))
        picture = Image.open(BytesIO(page.screenshot()))
    path = FOLDER / "img" / "preview.png"
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    main()
