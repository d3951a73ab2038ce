"""One player against one Adventure card: what would win, at what cost, and how likely it is."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.games.quest import dice
from engine.games.quest.dice import Need, Roll
from engine.games.quest.parts import DICE, Ability, AdventureCard, Edition, Symbols
from engine.games.quest.view import Dwarf

_DIGIT = 1 << 32  # more than any sum over two throws


class Payment(NamedTuple):
    """What is spent to make a roll win."""

    abilities: tuple[int, ...]  # places among the player's Abilities
    provisions: int

    @property
    def move(self) -> str:
        return "win:" + ".".join(map(str, self.abilities))


class Odds(NamedTuple):
    """The chances of winning a card."""

    chance: float  # of a roll that can win, using whatever it takes
    free: float  # of one that wins without spending anything
    provisions: float = 0  # spent on average, once every Ability is used


class Reroll(NamedTuple):
    """A choice of dice to throw again, with its odds."""

    thrown: Roll
    odds: Odds

    @property
    def move(self) -> str:
        return reroll_move(self.thrown)


def reroll_move(thrown: Roll) -> str:
    return "reroll:" + "".join(map(str, thrown))


class Challenge(NamedTuple):
    """One Adventure card against what one player brings to it."""

    die: tuple[Symbols, ...]
    need: Need  # what the dice must supply, after the tracks
    rerolls: int
    ring: bool
    abilities: tuple[Ability, ...]
    provisions: int

    def lacking(self, used: tuple[Ability, ...] = (), more_turns: int = 0) -> bytes:
        """For each roll, the provisions still lacking with the Ring and these Abilities."""
        need, turns = self.need, self.ring + more_turns
        if used:
            shields, axes, provisions = need
            for ability in used:
                shields -= ability.shields
                axes -= ability.axes
                provisions -= ability.provisions
                turns += ability.turns_a_die
            need = (max(0, shields), max(0, axes), max(0, provisions))
        return dice.shortfalls(self.die, need, min(turns, DICE))

    def is_free(self, roll: Roll) -> bool:
        return self.lacking()[dice.INDEX[roll]] == 0

    def has_hope(self, roll: Roll, rerolls: int) -> bool:
        # A rerolled die may land on any face, so it reaches what a turned one does.
        return self.lacking(self.abilities, rerolls)[dice.INDEX[roll]] <= self.provisions

    def needs_ring(self, roll: Roll, payment: Payment) -> bool:
        used = tuple(self.abilities[place] for place in payment.abilities)
        return self._replace(ring=False).lacking(used)[dice.INDEX[roll]] > payment.provisions

    def payments(self, roll: Roll) -> tuple[Payment, ...]:
        """The ways to win that waste nothing, fewest Abilities first."""
        return _payments(self, roll)

    def odds(self) -> Odds:
        """Before the roll, with the reroll that gives the best chance."""
        return _odds(self)

    def ranked_rerolls(self, roll: Roll) -> list[Reroll]:
        """Best first. Keeping every die is one of them."""
        rank = _ranks(self)
        choices = sorted(dice.rerolls(roll, self.rerolls).items(), key=lambda c: -rank[c[1]])
        return [Reroll(thrown, _read(self, rank[kept], dice.OUTCOMES)) for thrown, kept in choices]


def challenge_for(edition: Edition, card: AdventureCard, dwarf: Dwarf, ring: bool) -> Challenge:
    shields, rerolls, axes = edition.tracks.symbols(dwarf.markers)
    needs = card.needs
    return Challenge(
        edition.die,
        (max(0, needs.shields - shields), max(0, needs.axes - axes), needs.provisions),
        rerolls,
        ring,
        tuple([held.ability for held in dwarf.abilities]),
        min(dwarf.provisions, needs.provisions),
    )


@lru_cache(maxsize=256)
def _payments(challenge: Challenge, roll: Roll) -> tuple[Payment, ...]:
    index, abilities = dice.INDEX[roll], challenge.abilities
    found: list[Payment] = []
    distinct: dict[frozenset[tuple[Ability, int]], Payment] = {}
    for count in range(len(abilities) + 1):
        for places in combinations(range(len(abilities)), count):
            used = tuple([abilities[place] for place in places])
            lacking = challenge.lacking(used)[index]
            if lacking > challenge.provisions or any(
                way.provisions <= lacking and set(way.abilities) <= set(places) for way in found
            ):
                continue
            found.append(Payment(places, lacking))
            # Two Abilities that do the same are one way to win, not two.
            alike = frozenset((ability, used.count(ability)) for ability in used)
            distinct.setdefault(alike, found[-1])
    return tuple(distinct.values())


@lru_cache(maxsize=256)
def _ranks(challenge: Challenge) -> list[int]:
    """By kept dice: the chance, then that of a free win, then the provisions saved, as digits."""
    most = challenge.provisions
    return dice.expectations(
        [
            ((_DIGIT + (alone == 0)) * _DIGIT + most - short) if short <= most else 0
            for short, alone in zip(
                challenge.lacking(challenge.abilities), challenge.lacking(), strict=True
            )
        ]
    )


def _read(challenge: Challenge, rank: int, scale: int) -> Odds:
    rest, saved = divmod(rank, _DIGIT)
    chance, free = divmod(rest, _DIGIT)
    return Odds(chance / scale, free / scale, (chance * challenge.provisions - saved) / scale)


@lru_cache(maxsize=16384)
def _odds(challenge: Challenge) -> Odds:
    rank = dice.before_rolling(_ranks(challenge), challenge.rerolls)
    return _read(challenge, rank, dice.OUTCOMES**2)
