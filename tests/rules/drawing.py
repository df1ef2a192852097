"""Little forests, drawn in text.

A row is cells with spaces between them, and `.` is an empty one. The first animal is at (0, 0).
An animal is its name and the way that its trail leaves: `fox>`, `owl^`, `fox<`, `owlv`.
A path is its edges with its foods' initials between them: `WweE`, or two bends, `NbE+SW`.
"""

from savernake.rules import AnimalCard, Edge, Food, Forest, PathCard, Tile, Trail

ANIMALS = {
    "fox": AnimalCard("fox", points=2, capacity=3, values=(0, 1, 3, 0)),
    "owl": AnimalCard("owl", points=1, capacity=6, values=(1, 1, 1, 1)),
}
FACING = {"v": 0, "<": 90, "^": 180, ">": 270}
FOODS = {food[0]: food for food in Food}


def path(text):
    trails = (
        Trail(Edge[trail[0]], Edge[trail[-1]], tuple(FOODS[food] for food in trail[1:-1]))
        for trail in text.split("+")
    )
    return PathCard(text, tuple(trails))


def forest(drawing):
    cells = [
        (x, y, text)
        for y, row in enumerate(drawing.strip().splitlines())
        for x, text in enumerate(row.split())
        if text != "."
    ]
    west, north, _ = next(cell for cell in cells if cell[2][:-1] in ANIMALS)
    return Forest(
        tuple(
            Tile(x - west, y - north, FACING[text[-1]], ANIMALS[text[:-1]])
            if text[:-1] in ANIMALS
            else Tile(x - west, y - north, 0, path(text))
            for x, y, text in cells
        )
    )
