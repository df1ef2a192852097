"""A bot on plain dicts. Seat it with: savernake play ROOM_URL --bot examples/bot.py:choose"""

from typing import Any


def choose(game: dict[str, Any], options: list[dict[str, Any]]) -> dict[str, Any]:
    """Take the card with the most food, and lay it as near to the first animal as it goes."""

    def food(option: dict[str, Any]) -> int:
        card = game["market"].get(option["pick"]) or {}
        return sum(len(trail["foods"]) for trail in card.get("trails", []))

    option = max(options, key=food)
    place = min(option["placements"], key=lambda place: abs(place["x"]) + abs(place["y"]))
    bonus = option["bonuses"][0] if option["bonuses"] else None
    return {"pick": option["pick"], **place, "bonus": bonus}
