"""What the Quest's picture shows, taken from the public view."""

from collections.abc import Sequence
from functools import lru_cache

from bot.scenes import quest as shown
from bot.screens.markup import one_line
from bot.screens.quest import terms
from bot.screens.quest.alt import describe
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Picture
from engine.games.game import Event
from engine.games.quest import events as ev
from engine.games.quest.parts import AbilityCard, Space, Symbols
from engine.games.quest.view import Phase, View

_PRIZES = {
    "highest": Phrase("Highest bid wins this Ability"),
    "lowest": Phrase("Lowest bid wins this Ability"),
}
# Translators: a caption above the dice.
_THROWS = {  # by its result, and whether it was for the card before this one
    ("rolled", False): Phrase("{name} rolled"),
    ("won", False): Phrase("{name} won with"),
    ("failed", False): Phrase("{name} failed with"),
    ("won", True): Phrase("Last card: {name} won"),
    ("failed", True): Phrase("Last card: {name} failed"),
}


def picture(
    reader: Reader,
    view: View,
    events: Sequence[Event],
    figures: Sequence[str],
    names: Sequence[str],
) -> Picture:
    tracks, figures = view.edition.tracks, figures[: len(view.dwarves)]
    # Translators: two short lines in the picture.
    if view.smaug:
        smaug = reader.plural(
            "Smaug: {n} step to\nLake-town", "Smaug: {n} steps to\nLake-town", view.smaug
        )
    else:
        smaug = reader.text("Smaug is at\nLake-town")
    scene = shown.Scene(
        phase=_phase(reader, view, events, figures, names),
        smaug=view.smaug,
        smaug_steps=view.edition.smaug_steps,
        smaug_caption=tuple(smaug.splitlines()),
        labels=_labels(reader),
        tracks=(
            tuple(map(bool, tracks.initiative)),
            tuple(map(bool, tracks.cunning)),
            tuple(map(bool, tracks.strength)),
        ),
        players=tuple(
            _player(view, seat, figure, names[seat]) for seat, figure in enumerate(figures)
        ),
    )
    return Picture(scene, describe(reader, scene))


@lru_cache(maxsize=32)
def _labels(reader: Reader) -> shown.Labels:
    # Translators: a label in the picture, where there is little room.
    return shown.Labels(
        tracks=tuple(map(reader.text, terms.TRACK_NAMES)),
        abilities=reader.text("Abilities"),
        ring=reader.text("Ring"),
        the_ring=reader.text("The Ring"),
        last_bids=reader.text("Last bids"),
        # Translators: in the picture, before the number of jewels that a card pays.
        wins=reader.text("Wins"),
        turn_a_die=reader.text("Turn a die"),
        # Translators: in the picture, after the symbols that an Ability adds.
        once=reader.text("once"),
        no_power=reader.text("No power"),
        nothing=reader.text("Nothing"),
        roads_end=tuple(reader.text("Road's end:\nnothing").splitlines()),
    )


def _phase(
    reader: Reader,
    view: View,
    events: Sequence[Event],
    figures: Sequence[str],
    names: Sequence[str],
) -> shown.Road | shown.Adventure | shown.Ending:
    if view.phase is Phase.OVER:
        headline = (
            Phrase("Lake-town still stands") if view.smaug else Phrase("Smaug reaches Lake-town")
        )
        return shown.Ending(reader.text(headline))
    if view.phase is Phase.BID:
        return _road(reader, view, _bids(events, figures))
    throw, turn = _throw(reader, view, events, figures, names), figures[view.queue[0]]
    return shown.Adventure(
        leg=view.leg_number,
        land=_land(view),
        title=one_line(view.adventure_card.name),
        needs=_amounts(view.adventure_card.needs),
        jewels=view.adventure_card.jewels,
        turn=turn,
        caption=reader.text("{name}'s turn", name=names[view.queue[0]]),
        throw=throw,
        bids=() if throw else _bids(events, figures),
    )


def _road(reader: Reader, view: View, bids: tuple[shown.Bid, ...]) -> shown.Road:
    card = view.event_card
    stake: shown.Prize | tuple[shown.Space | None, ...]
    ranks: tuple[str, ...] = ()
    if isinstance(card, AbilityCard):
        powers = (*_amounts(card.ability), int(card.ability.turns_a_die))
        stake = shown.Prize(card.wins, powers, reader.text(_PRIZES[card.wins]))
    else:
        stake = tuple(
            None if space is None else _space(reader, space) for space in view.coming_spaces
        )
        # Translators: in the picture, the bid that takes a space.
        ranks = (
            reader.text("Lowest"),
            *map(reader.ordinal, range(2, len(stake))),
            reader.text("Highest"),
        )
    return shown.Road(
        view.leg_number,
        _land(view),
        one_line(card.name),
        view.position,
        len(view.leg.spaces),
        stake,
        ranks,
        bids,
    )


def _land(view: View) -> int:
    """However short the road, it ends at the Mountain."""
    leg = view.leg_number + 1
    return shown.MOUNTAIN if leg == len(view.edition.legs) else leg


def _amounts(symbols: Symbols) -> shown.Amounts:
    return symbols.shields, symbols.axes, symbols.provisions


@lru_cache(maxsize=256)
def _space(reader: Reader, space: Space) -> shown.Space:
    captions = terms.track_changes(reader, space.steps, shown.MINUS)
    return shown.Space((*space.steps, space.provisions), space.ring, captions)


def _bids(events: Sequence[Event], figures: Sequence[str]) -> tuple[shown.Bid, ...]:
    cards = next((e.cards for e in reversed(events) if isinstance(e, ev.BidsShown)), ())
    return tuple(sorted(map(shown.Bid, cards, (*figures, None))))


def _throw(
    reader: Reader,
    view: View,
    events: Sequence[Event],
    figures: Sequence[str],
    names: Sequence[str],
) -> shown.Throw | None:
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
    caption = reader.text(_THROWS[result, on_last_card], name=names[seat])
    return shown.Throw(figures[seat], result, faces, on_last_card, caption)


def _player(view: View, seat: int, figure: str, name: str) -> shown.Player:
    dwarf = view.dwarves[seat]
    held = [card.ability for card in dwarf.abilities]
    return shown.Player(
        figure=figure,
        name=name,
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
