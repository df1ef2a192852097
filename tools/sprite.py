"""Build app/static/art/sprite.svg from Google's Noto emoji and the drawings in tools/art.

npm install --prefix /tmp/noto @iconify-json/noto@1.2.9
python tools/sprite.py /tmp/noto/node_modules/@iconify-json/noto/icons.json
"""

import argparse
import json
import re
from copy import copy
from pathlib import Path
from random import Random
from statistics import fmean
from xml.etree.ElementTree import Element, fromstring, tostring

HERE = Path(__file__).parent
SPRITE = HERE.parent / "app/static/art/sprite.svg"
CREDIT = (
    "Includes Noto Emoji, copyright Google Inc., under the Apache License 2.0 "
    "(LICENSE-noto.txt). Changed: gradients are now flat colours; the worm is outlined."
)

SAME_NAME = (
    "fox hedgehog badger beaver chipmunk mouse owl cat boar deer otter skunk raccoon frog duck "
    "bat bear wolf worm rooster goat rabbit trophy"
)
NOTO = {name: name for name in SAME_NAME.split()} | {
    "blackbird": "black-bird",
    "berry": "blueberries",
    "nut": "chestnut",
    "drop": "droplet",
}
GRASSES = 4
LEAF_COLOURS = ("#c9a23a", "#b5652f", "#8fae55", "#a9843a", "#587a38")


def noto_symbol(name: str, body: str) -> str:
    """Safari and Firefox lose gradients that are used from another file, so none is kept."""
    symbol = fromstring(f'<symbol id="{name}" viewBox="0 0 128 128">{body}</symbol>')
    if name == "worm":  # pale pink is lost on a sandy trail
        outline = copy(symbol[0])
        outline.attrib = {"d": outline.attrib["d"], "stroke": "#a3304d", "stroke-width": "7"}
        symbol.insert(0, outline)
    paints = {}
    for parent in list(symbol.iter()):
        for gradient in [child for child in parent if child.tag.endswith("Gradient")]:
            paints[f"url(#{gradient.get('id')})"] = flattened(gradient)
            parent.remove(gradient)
    for shape in symbol.iter():
        for paint in ("fill", "stroke"):
            if flat := paints.get(shape.get(paint, "")):
                shape.attrib.update({paint: flat[0], f"{paint}-opacity": f"{flat[1]:.2g}"})
    return tostring(symbol, encoding="unicode").replace(" />", "/>")


def flattened(gradient: Element) -> tuple[str, float]:
    """The mean colour and opacity of a gradient."""
    colours = [stop.get("stop-color", "#000")[1:] for stop in gradient]
    channels = [bytes.fromhex(c if len(c) == 6 else re.sub("(.)", r"\1\1", c)) for c in colours]
    mean = bytes(round(fmean(channel)) for channel in zip(*channels, strict=True))
    opacity = fmean(float(stop.get("stop-opacity", 1)) for stop in gradient)
    return f"#{mean.hex()}", opacity


def grass(number: int) -> str:
    """A card's background: fallen leaves, one to each ninth of it so that none overlap."""
    random = Random(number)
    leaves = "".join(
        f'<path fill="{random.choice(LEAF_COLOURS)}" d="M-4 0q4-4 8 0q-4 4-8 0" transform="'
        f"translate({x + random.randrange(22)} {y + random.randrange(22)})"
        f'rotate({random.randrange(180)})"/>'
        for x in (7, 39, 71)
        for y in (7, 39, 71)
    )
    return (
        f'<symbol id="grass-{number}" viewBox="0 0 100 100">'
        '<rect x=".5" y=".5" width="99" height="99" rx="3" fill="#6f9049"/>'
        f'<g opacity=".75">{leaves}</g></symbol>'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the sprite of the game's pictures.")
    parser.add_argument("icons", type=Path, help="icons.json of the package @iconify-json/noto")
    icons = json.loads(parser.parse_args().icons.read_bytes())["icons"]
    drawn = re.findall("<symbol.*?</symbol>", (HERE / "art/drawn.svg").read_text(), re.DOTALL)
    symbols = [
        *(noto_symbol(name, icons[source]["body"]) for name, source in NOTO.items()),
        *(re.sub(r">\s+<", "><", symbol) for symbol in drawn),
        *map(grass, range(GRASSES)),
    ]
    lines = ['<svg xmlns="http://www.w3.org/2000/svg">', f"<!-- {CREDIT} -->", *symbols, "</svg>\n"]
    SPRITE.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
