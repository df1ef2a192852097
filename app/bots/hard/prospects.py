"""What one forest would make of any card, worked out once however many futures deal that card."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from ...rules import AnimalCard, Card, Pick
from ..plans import Appraise, Plan, value_of, with_best_token
from ..sketch.sketch import Sketch

# Paths of one shape do well in much the same places. So the first few are tried everywhere, and
# later ones only where those did best.
SCOUTS = 3
SHORTLIST = 3


class Prospects:
    def __init__(self, sketch: Sketch, value: float, appraise: Appraise) -> None:
        self.value = value
        self._sketch = sketch
        self._appraise = appraise
        # Cards are looked up by identity, which is far quicker than hashing one.
        self._placements: dict[int, Plan] = {}
        self._after: dict[tuple[Pick, int], Prospects] = {}
        self._scouted: Counter[Hashable] = Counter()
        self._shortlists: defaultdict[Hashable, set[tuple[int, int]]] = defaultdict(set)

    def after(self, pick: Pick, card: Card) -> "Prospects":
        """The forest once the card is laid, and its token placed, as well as can be seen."""
        key = pick, id(card)
        if key not in self._after:
            if id(card) not in self._placements:
                self._placements[id(card)] = self._best_placement(pick, card)
            plan = with_best_token(self._placements[id(card)]._replace(pick=pick), self._appraise)
            self._after[key] = Prospects(plan.sketch, plan.value, self._appraise)
        return self._after[key]

    def _best_placement(self, pick: Pick, card: Card) -> Plan:
        if isinstance(card, AnimalCard):
            return max(self._tried(pick, card, None), key=value_of)
        shape = tuple([(trail.start, trail.end) for trail in card.trails])
        shortlist = self._shortlists[shape]
        if self._scouted[shape] == SCOUTS:
            return max(self._tried(pick, card, shortlist), key=value_of)
        self._scouted[shape] += 1
        best = sorted(self._tried(pick, card, None), key=value_of, reverse=True)[:SHORTLIST]
        # Turned about, a straight or a double bend joins the same edges with other foods first.
        turns = (0, 180) if card.crossings[0].keys() == card.crossings[180].keys() else (0,)
        shortlist |= {(plan.spot, (plan.rotation + turn) % 360) for plan in best for turn in turns}
        return best[0]

    def _tried(self, pick: Pick, card: Card, among: set[tuple[int, int]] | None) -> list[Plan]:
        return [
            Plan(self._appraise(laid), laid, pick, spot, rotation)
            for spot, rotation, laid in self._sketch.layings(card, among)
        ]
