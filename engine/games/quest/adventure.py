"""An Adventure: cards go round the table, and players pass or roll for them."""

from msgspec.structs import replace

from engine.games.quest import events as ev
from engine.games.quest import journey
from engine.games.quest.challenge import Challenge, Payment, challenge_for
from engine.games.quest.dice import Roll, without
from engine.games.quest.parts import DICE, INITIATIVE, PROVISIONS_TO_ATTEMPT, Edition, Effect
from engine.games.quest.play import Play
from engine.games.quest.state import State
from engine.games.quest.view import Dwarf, Phase


def current_challenge(edition: Edition, state: State) -> Challenge:
    seat = state.queue[0]
    card = edition.legs[state.leg].cards[state.card]
    return challenge_for(edition, card, state.dwarves[seat], state.ring == seat)


def arrive(play: Play) -> None:
    play.state = replace(play.state, position=len(play.leg.spaces) + 1)
    play.events.append(ev.Arrived(play.state.leg))
    supplies = Effect(provisions=play.leg.provisions)
    for seat in play.seats:
        play.affect(seat, supplies)
    play.stack_up(len(play.leg.cards), "adventures")
    _next_card(play)


def pass_card(play: Play, *, forced: bool = False) -> None:
    play.events.append(ev.Passed(play.state.queue[0], forced))
    _hand_on(play)


def attempt(play: Play) -> None:
    roll = _throw(play, (), DICE)
    play.state = replace(play.state, tried=True)
    play.events.append(ev.Rolled(play.state.queue[0], roll))
    _weigh_roll(play, may_reroll=True)


def reroll(play: Play, thrown: Roll) -> None:
    if thrown:
        roll = _throw(play, without(play.state.dice, thrown), len(thrown))
        play.events.append(ev.Rerolled(play.state.queue[0], thrown, roll))
    _weigh_roll(play, may_reroll=False)


def win(play: Play, challenge: Challenge, payment: Payment) -> None:
    state = play.state
    seat = state.queue[0]
    dwarf = state.dwarves[seat]
    play.events.append(
        ev.Won(
            seat,
            state.leg,
            state.card,
            state.dice,
            ring=challenge.ring and challenge.needs_ring(state.dice, payment),
            abilities=tuple(dwarf.abilities[place].name for place in payment.abilities),
            provisions=payment.provisions,
        )
    )
    kept = tuple(a for place, a in enumerate(dwarf.abilities) if place not in payment.abilities)
    jewels = dwarf.jewels + play.leg.cards[state.card].jewels
    play.set_dwarf(seat, Dwarf(dwarf.markers, dwarf.provisions - payment.provisions, jewels, kept))
    _next_card(play, revealer=(seat + 1) % len(play.seats))


def fail(play: Play, *, gave_up: bool) -> None:
    state = play.state
    seat, number = state.queue[0], play.draw_tile()
    tile = play.edition.tiles[number]
    play.events.append(ev.Failed(seat, state.leg, state.card, state.dice, gave_up, number))
    play.affect(seat, tile)
    if not (tile.smaug and _smaug_lands(play)):
        _hand_on(play)


def _throw(play: Play, kept: Roll, count: int) -> Roll:
    state = play.state
    roll = tuple(sorted([*kept, *play.chance.dice(count, "dice", state.throws)]))
    play.state = replace(state, dice=roll, throws=state.throws + 1)
    return roll


def _weigh_roll(play: Play, *, may_reroll: bool) -> None:
    challenge, roll = current_challenge(play.edition, play.state), play.state.dice
    rerolls = challenge.rerolls if may_reroll else 0
    if challenge.is_free(roll):
        win(play, challenge, Payment((), 0))
    elif challenge.has_hope(roll, rerolls):
        play.ask(Phase.REROLL if rerolls else Phase.PAY, new_turn=False)
    else:
        fail(play, gave_up=False)


def _hand_on(play: Play) -> None:
    state = play.state
    play.state = replace(state, queue=state.queue[1:], dice=())
    if play.state.queue:
        _offer(play)
        return
    play.events.append(ev.CardLost(state.leg, state.card, state.tried))
    if state.tried or not _smaug_lands(play):
        _next_card(play)


def _offer(play: Play) -> None:
    if play.state.dwarves[play.state.queue[0]].provisions < PROVISIONS_TO_ATTEMPT:
        pass_card(play, forced=True)
    else:
        play.ask(Phase.OFFER, new_turn=True)


def _next_card(play: Play, revealer: int | None = None) -> None:
    if not play.state.stack:
        if play.state.leg + 1 < len(play.edition.legs):
            journey.set_out(play, play.state.leg + 1)
        else:
            play.end_game()
        return
    first = _highest_initiative(play) if revealer is None else revealer
    seats = tuple(play.seats)
    queue = seats[first:] + seats[:first]
    play.events.append(ev.CardRevealed(first, play.state.leg, play.turn_card()))
    play.state = replace(play.state, queue=queue, tried=False, dice=())
    _offer(play)


def _highest_initiative(play: Play) -> int:
    markers = [dwarf.markers[INITIATIVE] for dwarf in play.state.dwarves]
    highest = max(markers)
    tied = [seat for seat, marker in enumerate(markers) if marker == highest]
    if len(tied) == 1:
        return tied[0]
    cards = play.draw_dwarf_cards(len(tied))
    play.discard(cards)
    play.events.append(ev.TieBroken(tuple(zip(tied, cards, strict=True))))
    return tied[cards.index(max(cards))]


def _smaug_lands(play: Play) -> bool:
    """Move Smaug a step, and end the game if that takes him to Lake-town."""
    play.state = replace(play.state, smaug=play.state.smaug - 1)
    play.events.append(ev.SmaugFlew(play.state.smaug))
    if play.state.smaug:
        return False
    play.end_game()
    return True
