"""A game as an immutable value: playing a move gives a new game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from .bonuses import bonuses, grant
from .cards import AnimalCard, Card, PathCard, Value
from .deal import Deal
from .errors import CardUnavailable, GameOver
from .forest import Forest, Tile
from .laying import lay, placements
from .magpie import after_magpie
from .moves import Move, Option, Pick, Placement
from .scoring import Score, rescore, score
from .turns import FIRST_ROOSTER, order_of_play, rooster_after, round_turns
from .variant import ROUNDS, Mode, Variant


@dataclass(frozen=True)
class Player(Value):
    forest: Forest
    start: AnimalCard | None = None  # a duel's second animal, until it is laid
    rooster_point: int = 0

    @cached_property
    def score(self) -> Score:
        return score(self.forest, self.rooster_point)

    def _after(self, move: Move, forest: Forest) -> "Player":
        changed = [(move.x, move.y), move.bonus[:2]] if move.bonus else [(move.x, move.y)]
        player = Player(forest, None, self.rooster_point)
        return player._knowing(score=rescore(self.score, forest, changed))

    def _with_rooster_point(self, point: int) -> "Player":
        return self if point == self.rooster_point else replace(self, rooster_point=point)


@dataclass(frozen=True)
class Game(Value):
    """Players are numbered from 0, in order of play."""

    variant: Variant
    deal: Deal
    players: tuple[Player, ...]
    turn: int  # moves played so far
    round: int  # 1 to 15; 0 while a duel's second animals are laid
    waiting: tuple[int, ...]  # who has yet to move in this round, in order
    rooster: int | None  # None while the magpie has the token
    market: Mapping[Pick, Card]  # the cards that are still there

    @classmethod
    def new(cls, deal: Deal, players: int, variant: Variant | None = None) -> "Game":
        variant = variant or Variant()
        if players not in variant.mode.player_counts:
            raise ValueError(f"A {variant.mode} game cannot be played by {players}.")
        duel = variant.mode is Mode.DUEL
        drawn = iter(deal.animals)
        seated = tuple(
            Player(
                Forest((Tile(0, 0, 0, next(drawn)),)),
                start=next(drawn) if duel else None,
                rooster_point=int(variant.rooster_point and number == FIRST_ROOSTER),
            )
            for number in range(players)
        )
        waiting = round_turns(variant.mode, players, FIRST_ROOSTER, 0)
        game = cls(variant, deal, seated, 0, 0, waiting, FIRST_ROOSTER, market={})
        return game if duel else game._next_round()

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def over(self) -> bool:
        return not self.waiting

    @property
    def ranking(self) -> tuple[int, ...] | None:
        """At the end, the players with the winner first. A tie goes to who would move earlier."""
        if not self.over:
            return None
        order = order_of_play(len(self.players), self.rooster)
        return tuple(sorted(order, key=lambda number: -self.players[number].score.total))

    @property
    def on_offer(self) -> Mapping[Pick, Card]:
        """The cards that the player to move can take."""
        start = self.players[self.waiting[0]].start if self.waiting else None
        return {Pick.START: start} if start else self.market

    @property
    def undealt(self) -> tuple[list[AnimalCard], list[PathCard]]:
        """The cards that nobody has seen yet, as a player could count them: in no telling order."""
        animals = self.deal.animals[self._starting_animals + self.round :]
        return sorted(animals, key=repr), sorted(self.deal.paths[3 * self.round :], key=repr)

    def options(self) -> list[Option]:
        """The legal moves, card by card."""
        if self.to_move is None:
            return []
        forest = self.players[self.to_move].forest
        return [
            Option(pick, placements(forest, card, self.variant), bonuses(forest, pick))
            for pick, card in self.on_offer.items()
        ]

    def legal_moves(self) -> list[Move]:
        return [move for option in self.options() for move in option.moves()]

    def play(self, move: Move) -> "Game":
        """The game after this move. Raises an `IllegalMove` for the first rule that it breaks."""
        mover = self.to_move
        if mover is None:
            raise GameOver("The game is over: there are no more moves to play.")
        card = self.on_offer.get(move.pick)
        if card is None:
            raise CardUnavailable(
                f"There is no {move.pick} card to take. Pick one of: {', '.join(self.on_offer)}."
            )
        placement = Placement(move.x, move.y, move.rotation)
        forest = lay(self.players[mover].forest, card, placement, self.variant)
        forest = grant(forest, move.pick, move.bonus)

        rooster = rooster_after(self.variant.mode, self.rooster, mover, move.pick)
        players = list(self.players)
        players[mover] = players[mover]._after(move, forest)
        if self.variant.rooster_point:
            players = [p._with_rooster_point(int(n == rooster)) for n, p in enumerate(players)]
        market = {pick: left for pick, left in self.market.items() if pick != move.pick}
        game = Game(
            self.variant,
            self.deal,
            tuple(players),
            self.turn + 1,
            self.round,
            self.waiting[1:],
            rooster,
            market,
        )
        return game if game.waiting else game._next_round()

    def stopped(self) -> "Game":
        """The game ended here and now, with the scores as they stand."""
        return replace(self, waiting=(), market={})

    @property
    def _starting_animals(self) -> int:
        return len(self.players) * (2 if self.variant.mode is Mode.DUEL else 1)

    def _next_round(self) -> "Game":
        if self.round == ROUNDS:
            return self.stopped()
        round_ = self.round + 1
        dealt = self.deal.market(round_, self._starting_animals)
        market = after_magpie(dealt, round_, self.rooster)
        waiting = round_turns(self.variant.mode, len(self.players), self.rooster, round_)
        return replace(self, round=round_, waiting=waiting, market=market)
