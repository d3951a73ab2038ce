"""What a seat may know of a Quest."""

from enum import StrEnum

from msgspec import Struct

from engine.games.game import Concealed
from engine.games.quest.parts import (
    PROVISIONS_TO_ATTEMPT,
    Ability,
    AdventureCard,
    Edition,
    EventCard,
    Leg,
    Markers,
    Space,
    travellers,
)


class Phase(StrEnum):
    """Which decision the game waits for."""

    BID = "bid"
    OFFER = "offer"  # attempt or pass
    REROLL = "reroll"
    PAY = "pay"
    OVER = "over"


class HeldAbility(Struct, frozen=True, array_like=True):
    """An Ability that a player has won, and not yet used."""

    name: str
    ability: Ability


class Dwarf(Struct, frozen=True, array_like=True):
    """Everything that lies open in front of a player."""

    markers: Markers
    provisions: int
    jewels: int = 0
    abilities: tuple[HeldAbility, ...] = ()


class View(Concealed, frozen=True):
    """What one seat, or a bystander, may know."""

    edition: Edition
    variants: tuple[str, ...]
    seat: int | None
    phase: Phase
    decision: int
    leg_number: int
    position: int  # spaces walked on this leg
    smaug: int  # steps from Lake-town
    dwarves: tuple[Dwarf, ...]
    ring: int | None
    card: int  # its place in the edition's Events or Adventure cards
    cards_left: tuple[int, ...]  # sorted, so that their order stays hidden
    has_bid: tuple[bool, ...]
    discards: tuple[int, ...]
    tiles_drawn: tuple[int, ...]  # since their last shuffle
    queue: tuple[int, ...]  # who may still answer this Adventure card, the decider first
    tried: bool
    dice: tuple[int, ...]
    offer: tuple[str, ...]  # the decider's moves in an Adventure
    hand: tuple[int, ...]
    bid: int | None  # a place in the hand

    @property
    def leg(self) -> Leg:
        return self.edition.legs[self.leg_number]

    @property
    def event_card(self) -> EventCard:
        return self.leg.events[self.card]

    @property
    def adventure_card(self) -> AdventureCard:
        return self.leg.cards[self.card]

    @property
    def is_last_card(self) -> bool:
        """Of the whole game."""
        return (
            bool(self.queue)
            and not self.cards_left
            and self.leg_number + 1 == len(self.edition.legs)
        )

    @property
    def coming_spaces(self) -> tuple[Space | None, ...]:
        """What each place in a Travelling bid would take; None is the Adventure space."""
        count = travellers(len(self.dwarves))
        spaces = self.leg.spaces[self.position : self.position + count]
        return (*spaces, *[None] * (count - len(spaces)))

    @property
    def pass_moves_smaug(self) -> bool:
        """Nobody has tried this card, and nobody after the decider is able to."""
        return not self.tried and self._is_last_able

    @property
    def pass_ends_game(self) -> bool:
        """By bringing Smaug to Lake-town, or by letting the last card go."""
        return self._is_last_able and (self.is_last_card or (self.smaug == 1 and not self.tried))

    @property
    def _is_last_able(self) -> bool:
        return all(self.dwarves[seat].provisions < PROVISIONS_TO_ATTEMPT for seat in self.queue[1:])
