"""The road: Events, bids and Gifts, until Bilbo stands on the Adventure space."""

from msgspec.structs import replace

from engine.games.quest import events as ev
from engine.games.quest.parts import AbilityCard, Effect, Gift, GiftCard, TravelCard
from engine.games.quest.play import Play
from engine.games.quest.view import HeldAbility, Phase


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
    cards = tuple([state.hands[seat][bid or 0] for seat, bid in enumerate(state.bids)])
    card = play.leg.events[state.card]
    if isinstance(card, TravelCard) and len(cards) == 2:
        cards += play.draw_dwarf_cards(1)
    play.events.append(ev.BidsShown(cards))
    if isinstance(card, AbilityCard):
        _award(play, card, cards)
    else:
        _travel(play, cards)
    play.discard(cards)
    hands = []
    for seat, drawn in enumerate(play.draw_dwarf_cards(len(state.hands))):
        hand = [*state.hands[seat], drawn]
        hand.remove(cards[seat])
        hands.append(tuple(sorted(hand)))
    play.state = replace(play.state, hands=tuple(hands), bids=(None,) * len(hands))


def _travel(play: Play, cards: tuple[int, ...]) -> None:
    spaces, seats = play.leg.spaces, play.seats
    leg, position, ring = play.state.leg, play.state.position, play.state.ring
    for number in sorted(cards):
        bidder = cards.index(number)
        seat = bidder if bidder in seats else None
        if position >= len(spaces):
            play.events.append(ev.Stepped(seat, number, leg, None))
            continue
        play.events.append(ev.Stepped(seat, number, leg, position))
        if seat is not None:
            ring = seat if spaces[position].ring else ring
            play.affect(seat, spaces[position])
        position += 1
    play.state = replace(play.state, position=position, ring=ring)


def _award(play: Play, card: AbilityCard, cards: tuple[int, ...]) -> None:
    number = max(cards) if card.wins == "highest" else min(cards)
    seat = cards.index(number)
    dwarf = play.state.dwarves[seat]
    abilities = (*dwarf.abilities, HeldAbility(card.name, card.ability))
    play.set_dwarf(seat, replace(dwarf, abilities=abilities))
    play.events.append(ev.AbilityWon(seat, number, play.state.leg, play.state.card))


def _give(play: Play, gift: Gift) -> None:
    before = play.state.dwarves
    fewest = min([dwarf.provisions for dwarf in before])
    gains = []
    for seat, dwarf in enumerate(before):
        named = gift.to == "everyone" or dwarf.provisions == fewest
        steps = list(gift.steps) if named else [0, 0, 0]
        if gift.lowest_advance:
            for track, at in enumerate(dwarf.markers):
                steps[track] += at == min([other.markers[track] for other in before])
        gains.append(Effect(gift.provisions * named, *steps))
        play.affect(seat, gains[-1])
    play.events.append(ev.Gifted(play.state.leg, play.state.card, tuple(gains)))
