"""Weighing moves by playing on, at the whole table, to the mover's next turn."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from ...rules import Game, Mode, Move, Pick
from ...rules.magpie import magpie_theft
from ...rules.variant import ROUNDS
from ..plans import Plan, each_placement, value_of, with_each_token
from ..sketch.sketch import Sketch
from .futures import Market, sample_markets
from .network import trained_network
from .prospects import Prospects

FUTURES = 60
PLACEMENTS = 4  # of each card, that get a second look
TOKENS = 2  # of each such placement
HOPELESS = 3.5  # points behind the best at first sight
ROOSTER_TOKEN = 1.1  # what its holder gains in the rounds beyond the search
TIE_BREAK = 0.25


class Weighed(NamedTuple):
    move: Move
    leads: list[float]  # in each future: the mover's final score, less the mean of the others'

    @property
    def lead(self) -> float:
        return fmean(self.leads)


class Table(NamedTuple):
    forests: tuple[Prospects, ...]
    rooster: int | None


class Search:
    """Every move is weighed on the same futures, so luck cancels out between them."""

    def __init__(self, game: Game, random: Random) -> None:
        self.work = 0  # trail ends looked at: a measure of time that is the same on any machine
        self._game, self._me = game, game.waiting[0]
        self._outlook = trained_network().outlook(len(game.players))
        sketches = [Sketch.of(player.forest, game.variant) for player in game.players]
        self._sketch = sketches[self._me]
        self._forests = [self._prospects(sketch) for sketch in sketches]
        self._waiting = game.waiting[1:] if game.round else ()
        # In a duel, the next turn may come in this round, with no new cards dealt.
        deals = game.round < ROUNDS and self._me not in self._waiting
        self._markets = sample_markets(game, FUTURES, random) if deals else []

    def best(self, budget: int) -> Weighed:
        """Weigh the candidates, the likeliest first, until the work is spent."""
        weighed: list[Weighed] = []
        for move in self._candidates():
            if self.work >= budget and len(weighed) >= 2:
                break
            weighed.append(self.weigh(move))
        return max(weighed, key=lambda each: each.lead)

    def weigh(self, move: Move) -> Weighed:
        table, round_ = self._after_this_round(move), self._game.round
        leads = [self._lead(self._next_round(table, m), round_ + 1) for m in self._markets]
        return Weighed(move, leads or [self._lead(table, round_)])

    def _candidates(self) -> list[Move]:
        plans: list[Plan] = []
        for pick, card in self._game.on_offer.items():
            placements = each_placement(self._sketch, pick, card, self._appraise)
            for placement in _best_few(placements, PLACEMENTS):
                plans += _best_few(with_each_token(placement, self._appraise), TOKENS)
        leads = {
            plan.move: self._lead(self._after_this_round(plan.move, plan), self._game.round)
            for plan in plans
        }
        enough = max(leads.values()) - HOPELESS
        return sorted((m for m in leads if leads[m] >= enough), key=lambda move: -leads[move])

    def _after_this_round(self, move: Move, plan: Plan | None = None) -> Table:
        game = self._game
        sketch = plan.sketch if plan else self._sketch.after(game.on_offer[move.pick], move)
        forests = self._forests.copy()
        forests[self._me] = self._prospects(sketch)
        table = Table(tuple(forests), self._holder(game.rooster, self._me, move.pick))
        market = {pick: card for pick, card in game.market.items() if pick != move.pick}
        return self._play(table, self._waiting, market, game.round)

    def _next_round(self, table: Table, market: Market) -> Table:
        """One more turn for each player."""
        round_, count = self._game.round + 1, len(table.forests)
        if table.rooster is None:
            market = {pick: card for pick, card in market.items() if pick != magpie_theft(round_)}
        order = [((table.rooster or 0) + step) % count for step in range(count)]
        return self._play(table, order, market, round_)

    def _play(self, table: Table, order: Sequence[int], market: Market, round_: int) -> Table:
        """Each player in turn takes what looks best for their own forest."""
        forests, rooster, left = list(table.forests), table.rooster, dict(market)
        for player in order:
            after = {pick: forests[player].after(pick, card) for pick, card in left.items()}
            values = {pick: forest.value for pick, forest in after.items()}
            if Pick.ROOSTER in values:
                values[Pick.ROOSTER] += self._craving(rooster, player, round_)
            pick = max(values, key=values.__getitem__)
            forests[player], rooster = after[pick], self._holder(rooster, player, pick)
            del left[pick]
        return Table(tuple(forests), rooster)

    def _holder(self, rooster: int | None, player: int, pick: Pick) -> int | None:
        if pick == Pick.ROOSTER:
            return player
        return None if self._game.variant.mode is Mode.SOLO else rooster

    def _craving(self, rooster: int | None, player: int, round_: int) -> float:
        """What a player would give for the rooster token: a rival's loss counts as a gain."""
        rivals = len(self._forests) - 1
        if not rivals:
            return self._token(round_)
        return self._token(round_) * (0.25 if rooster == player else 1 + 1 / rivals)

    def _token(self, round_: int) -> float:
        """What holding the rooster token is worth at the end of a round."""
        variant, alone = self._game.variant, len(self._forests) == 1
        if round_ == ROUNDS:
            return variant.rooster_point + (0 if alone else TIE_BREAK)
        return ROOSTER_TOKEN / 2 if alone else ROOSTER_TOKEN

    def _lead(self, table: Table, round_: int) -> float:
        values = [forest.value for forest in table.forests]
        if table.rooster is not None:
            values[table.rooster] += self._token(round_)
        mine = values.pop(self._me)
        return mine - sum(values) / len(values) if values else mine

    def _prospects(self, sketch: Sketch) -> Prospects:
        return Prospects(sketch, self._appraise(sketch), self._appraise)

    def _appraise(self, sketch: Sketch) -> float:
        self.work += 4 + len(sketch.heads) + len(sketch.loose)
        return self._outlook(sketch)


def _best_few(plans: list[Plan], count: int) -> list[Plan]:
    """Plans of just the same value are most likely mirror images, so one stands for them all."""
    by_value = {plan.value: plan for plan in plans}
    return sorted(by_value.values(), key=value_of, reverse=True)[:count]
