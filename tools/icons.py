"""Draws the installed app's icons from icon.svg: python -m tools.icons"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from savernake.pages.assets import FOLDER
from tests.support.browser import system_chromium

# A phone cuts its own shape out of a square, and may keep only the middle 80%.
_FULL_BLEED = "body { background: #5d8040 } svg { scale: 0.8 }"
# Android's status bar shows only an outline.
_SILHOUETTE = "rect { display: none } svg { filter: brightness(0) invert(1) }"
_ICONS = {
    "icon-192": (192, ""),
    "icon-512": (512, ""),
    "icon-maskable": (512, _FULL_BLEED),
    "icon-apple": (180, _FULL_BLEED),
    "icon-status": (96, _SILHOUETTE),
}


def main() -> None:
    icon = (FOLDER / "img" / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=system_chromium()).new_page()
        for name, (size, style) in _ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f"<style>* {{ margin: 0 }} svg {{ display: block }} {style}</style>{icon}"
            )
            picture = Image.open(BytesIO(page.screenshot(omit_background=True)))
            path = FOLDER / "img" / f"{name}.png"
            picture.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
            print(path)


if __name__ == "__main__":
    main()
