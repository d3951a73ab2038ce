"""What the Quest's picture shows, taken from the public view."""

from collections.abc import Sequence

from bot.art.quest import shown
from bot.art.quest.alt import describe
from bot.screens.screen import Picture
from bot.screens.words import one_line
from engine.games.game import Event
from engine.games.quest import events as ev
from engine.games.quest.parts import AbilityCard, Space, Symbols
from engine.games.quest.view import Phase, View


def picture(view: View, events: Sequence[Event], figures: Sequence[str]) -> Picture:
    """`events` are those that the table's text is still telling."""
    tracks, figures = view.edition.tracks, figures[: len(view.dwarves)]
    scene = shown.Scene(
        stage=_stage(view, events, figures),
        smaug=view.smaug,
        smaug_steps=view.edition.smaug_steps,
        tracks=(
            tuple(map(bool, tracks.initiative)),
            tuple(map(bool, tracks.cunning)),
            tuple(map(bool, tracks.strength)),
        ),
        players=tuple(_player(view, seat, figure) for seat, figure in enumerate(figures)),
    )
    return Picture(scene, describe(scene))


def _stage(view: View, events: Sequence[Event], figures: Sequence[str]) -> shown.Stage:
    if view.phase is Phase.OVER:
        return shown.Ending()
    if view.phase is Phase.BID:
        card = view.event_card
        return shown.Road(
            leg=view.leg_number,
            title=one_line(card.name),
            position=view.position,
            length=len(view.leg.spaces),
            stake=shown.Prize(card.wins, (*_amounts(card.ability), int(card.ability.turns_a_die)))
            if isinstance(card, AbilityCard)
            else tuple(map(_space, view.coming_spaces)),
            bids=_bids(events, figures),
        )
    throw = _throw(view, events, figures)
    return shown.Adventure(
        leg=view.leg_number,
        title=one_line(view.adventure_card.name),
        needs=_amounts(view.adventure_card.needs),
        jewels=view.adventure_card.jewels,
        turn=figures[view.queue[0]],
        throw=throw,
        bids=() if throw else _bids(events, figures),
    )


def _amounts(symbols: Symbols) -> shown.Amounts:
    return symbols.shields, symbols.axes, symbols.provisions


def _space(space: Space | None) -> shown.Space | None:
    return None if space is None else shown.Space((*space.steps, space.provisions), space.ring)


def _bids(events: Sequence[Event], figures: Sequence[str]) -> tuple[shown.Bid, ...]:
    cards = next((e.cards for e in reversed(events) if isinstance(e, ev.BidsShown)), ())
    return tuple(sorted(map(shown.Bid, cards, (*figures, None))))


def _throw(view: View, events: Sequence[Event], figures: Sequence[str]) -> shown.Throw | None:
    """The dice on the table, or else the last attempt in this Adventure."""
    on_last_card = False
    if view.dice:
        seat, dice, result = view.queue[0], view.dice, "rolled"
    else:
        last = next((e for e in reversed(events) if isinstance(e, ev.Won | ev.Failed)), None)
        if last is None or last.leg != view.leg_number:
            return None
        seat, dice, result = last.seat, last.dice, "won" if isinstance(last, ev.Won) else "failed"
        on_last_card = last.card != view.card
    faces = tuple(_amounts(view.edition.die[face]) for face in dice)
    return shown.Throw(figures[seat], result, faces, on_last_card)


def _player(view: View, seat: int, figure: str) -> shown.Player:
    dwarf = view.dwarves[seat]
    held = [card.ability for card in dwarf.abilities]
    return shown.Player(
        figure=figure,
        markers=dwarf.markers,
        symbols=view.edition.tracks.symbols(dwarf.markers),
        provisions=dwarf.provisions,
        jewels=dwarf.jewels,
        ring=view.ring == seat,
        powers=(
            sum(ability.shields for ability in held),
            sum(ability.axes for ability in held),
            sum(ability.provisions for ability in held),
            sum(ability.turns_a_die for ability in held),
        ),
    )
