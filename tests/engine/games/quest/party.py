"""Small editions of the Quest, and games on them with chosen cards and loaded dice.

A roll is five letters: shields, axes and provisions, small for one and capital for two.
"""

from msgspec.structs import replace

from engine.games.chance import Chance, derive_seed
from engine.games.game import Setup, put
from engine.games.quest.parts import (
    Ability,
    AbilityCard,
    AdventureCard,
    Edition,
    Gift,
    GiftCard,
    Leg,
    Space,
    Symbols,
    Tile,
    Tracks,
    TravelCard,
)
from engine.games.quest.rules import Quest
from engine.games.quest.view import Dwarf, HeldAbility
from tests.engine.games.golden.playthrough import Driver

FACES = "sSaApP"
DIE = tuple(Symbols(**{kind: n}) for kind in ("shields", "axes", "provisions") for n in (1, 2))
TRAVEL = TravelCard("Road", "")
BLANK = Space()
LEG = Leg("Leg", "Adventure", 0, spaces=(BLANK,) * 15, events=(TRAVEL,) * 5, cards=())
EDITION = Edition(
    format=1,
    game="quest",
    name="Small",
    smaug_steps=10,
    die=DIE,
    # No starting level reaches a symbol.
    tracks=Tracks(
        initiative=(0, 0, 0, 1, 0, 2),
        cunning=(0, 0, 0, 1, 1, 1),
        strength=(0, 0, 0, 2, 1, 1),
        points=(0, 1, 3, 6, 10, 15),
    ),
    tiles=(Tile(count=24),),
    legs=(),
)


def faces(roll):
    return tuple(sorted(map(FACES.index, roll)))


def card(jewels=2, **needs):
    return AdventureCard("Peril", "", Symbols(**needs), jewels)


def gift(**effect):
    return GiftCard("Gift", "", Gift(**effect))


def ability_card(wins):
    return AbilityCard("Blade", "", wins, Ability(axes=2))


def dwarf(initiative=1, cunning=1, strength=1, provisions=3, jewels=0, abilities=()):
    held = tuple(HeldAbility(f"Ability {n}", ability) for n, ability in enumerate(abilities))
    return Dwarf((initiative, cunning, strength), provisions, jewels, held)


def leader(**changes):
    """A Dwarf whose Initiative beats a plain one's."""
    return dwarf(**{"initiative": 2, **changes})


def small_edition(edition=EDITION, **leg):
    """Four legs, all alike."""
    return replace(edition, legs=(replace(LEG, **{"cards": (card(shields=5),) * 3, **leg}),) * 4)


class LoadedDice(Chance):
    roll = ()

    def dice(self, count, purpose, counter):
        assert count == len(self.roll)
        return list(self.roll)


class Party(Driver):
    def __init__(self, seats=3, variants=(), levels=(), seed=0, edition=EDITION, **leg):
        setup = Setup(seats, derive_seed(str(seed)), variants, levels)
        rules = Quest(small_edition(edition, **leg), setup)
        rules.chance = LoadedDice(setup.seed)
        super().__init__(rules)

    def change(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def seat(self, *dwarves):
        return self.change(dwarves=dwarves)

    def stack_deck(self, *numbers):
        """The Dwarf cards to be drawn next."""
        for place, number in enumerate(numbers, 1):
            self._swap(self.state.deck.cards[-place], number)
        return self

    def bid(self, *numbers, deck=()):
        """Each seat plays its number; with none given, the seats go in their own order."""
        numbers = numbers or range(1, len(self.state.hands) + 1)
        for seat, number in enumerate(numbers):
            self._swap(self.state.hands[seat][0], number)
        self.stack_deck(*deck)
        return self.play(*["bid:0"] * len(numbers))

    def attempt(self, roll):
        self.rules.chance.roll = faces(roll)
        return self.play("attempt")

    def reroll(self, thrown, roll):
        self.rules.chance.roll = faces(roll)
        return self.play("reroll:" + "".join(map(str, faces(thrown))))

    def all_pass(self):
        return self.play(*["pass"] * len(self.dwarves))

    def _swap(self, a, b):
        def swapped(cards):
            return tuple({a: b, b: a}.get(number, number) for number in cards)

        deck = self.state.deck
        self.change(
            hands=tuple(map(swapped, self.state.hands)),
            deck=replace(deck, cards=swapped(deck.cards), discards=swapped(deck.discards)),
        )

    @property
    def dwarves(self):
        return self.view().dwarves

    @property
    def provisions(self):
        return [each.provisions for each in self.dwarves]

    @property
    def markers(self):
        return [each.markers for each in self.dwarves]

    @property
    def asks(self):
        return self.waiting[0], self.view().phase


def adventure(*first, needs=None, cards=3, tile=None, variants=(), seats=3, deck=(), **state):
    """A party that has just arrived. Unless given other Dwarves, seat 0 reveals the first card."""
    party = Party(
        seats,
        variants,
        edition=replace(EDITION, tiles=(tile,)) if tile else EDITION,
        spaces=(BLANK,),
        cards=(card(**needs or {"shields": 5}),) * cards,
    )
    dwarves = put(party.dwarves, 0, leader())
    party.seat(*first, *dwarves[len(first) :]).change(**state)
    # Hands are filled before any card is turned for a tie.
    return party.bid(deck=(*range(56, 56 + seats), *deck))


def after_a_gift(event, *dwarves):
    """The first bid is for an Ability, so that only the Gift changes the Dwarves' numbers."""
    party = Party(len(dwarves), events=(ability_card("highest"), event, TRAVEL))
    return party.seat(*dwarves).change(card=0, stack=(2, 1)).bid()
