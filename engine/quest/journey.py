"""The road: Events, bids and Gifts, until Bilbo stands on the Adventure space."""

from msgspec.structs import replace

from engine.game import put
from engine.quest import events as ev
from engine.quest.parts import AbilityCard, Effect, Gift, GiftCard, TravelCard
from engine.quest.play import Play
from engine.quest.view import HeldAbility, Phase


def set_out(play: Play, leg: int) -> None:
    play.state = replace(play.state, leg=leg, position=0, queue=(), tried=False, dice=())
    play.stack_up(len(play.leg.events), "events")
    play.events.append(ev.SetOut(leg))
    reveal_events(play)


def has_arrived(play: Play) -> bool:
    return play.state.position >= len(play.leg.spaces)


def reveal_events(play: Play) -> None:
    """Turn Events until one needs a bid."""
    while True:
        number = play.turn_card()
        card = play.leg.events[number]
        if isinstance(card, GiftCard):
            _give(play, card.gift)
        elif isinstance(card, TravelCard) and len(play.seats) > card.max_players:
            _give(play, card.otherwise)
        else:
            play.events.append(ev.EventRevealed(play.state.leg, number))
            play.ask(Phase.BID, new_turn=True)
            return


def show_bids(play: Play) -> None:
    state = play.state
    cards = tuple(hand[bid or 0] for hand, bid in zip(state.hands, state.bids, strict=True))
    card = play.leg.events[state.card]
    if isinstance(card, TravelCard) and len(cards) == 2:
        cards += (play.draw_dwarf_card(),)
    play.events.append(ev.BidsShown(cards))
    if isinstance(card, AbilityCard):
        _award(play, card, cards)
    else:
        _travel(play, cards)
    play.discard(cards)
    hands = state.hands
    for seat in play.seats:
        kept = [number for number in hands[seat] if number != cards[seat]]
        hands = put(hands, seat, tuple(sorted([*kept, play.draw_dwarf_card()])))
    play.state = replace(play.state, hands=hands, bids=(None,) * len(hands))


def _travel(play: Play, cards: tuple[int, ...]) -> None:
    spaces = play.leg.spaces
    for number in sorted(cards):
        bidder = cards.index(number)
        seat = bidder if bidder in play.seats else None
        position = play.state.position
        if position >= len(spaces):
            play.events.append(ev.Stepped(seat, number, play.state.leg, None))
            continue
        play.events.append(ev.Stepped(seat, number, play.state.leg, position))
        ring = seat if seat is not None and spaces[position].ring else play.state.ring
        play.state = replace(play.state, position=position + 1, ring=ring)
        if seat is not None:
            play.affect(seat, spaces[position])


def _award(play: Play, card: AbilityCard, cards: tuple[int, ...]) -> None:
    number = max(cards) if card.wins == "highest" else min(cards)
    seat = cards.index(number)
    dwarf = play.state.dwarves[seat]
    abilities = (*dwarf.abilities, HeldAbility(card.name, card.ability))
    play.set_dwarf(seat, replace(dwarf, abilities=abilities))
    play.events.append(ev.AbilityWon(seat, number, play.state.leg, play.state.card))


def _give(play: Play, gift: Gift) -> None:
    before = play.state.dwarves
    fewest = min(dwarf.provisions for dwarf in before)
    lowest = [min(markers) for markers in zip(*(dwarf.markers for dwarf in before), strict=True)]
    gains = []
    for seat, dwarf in enumerate(before):
        named = gift.to == "everyone" or dwarf.provisions == fewest
        steps = (
            step * named + (gift.lowest_advance and at == low)
            for step, at, low in zip(gift.steps, dwarf.markers, lowest, strict=True)
        )
        gains.append(Effect(gift.provisions * named, *steps))
        play.affect(seat, gains[-1])
    play.events.append(ev.Gifted(play.state.leg, play.state.card, tuple(gains)))
