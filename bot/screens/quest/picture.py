"""What the Quest's pictures show, taken from the public view."""

from collections.abc import Sequence
from functools import lru_cache

from bot.scenes import quest as shown
from bot.scenes.quest import Chip
from bot.screens.markup import one_line
from bot.screens.quest import picture_parts as parts
from bot.screens.quest import terms
from bot.screens.quest.alt import describe, describe_road_page
from bot.screens.quest.picture_moment import moment
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Picture
from engine.games.game import Event
from engine.games.quest.parts import DWARF_CARDS, AbilityCard
from engine.games.quest.view import Phase, View

_GIVES = (
    Phrase("gives shields, and the first turn"),
    # Translators: in the picture, beside the name of a track.
    Phrase("gives rerolls"),
    Phrase("gives axes"),
)


def picture(
    reader: Reader,
    view: View,
    events: Sequence[Event],
    figures: Sequence[str],
    names: Sequence[str],
) -> Picture:
    # Translators: two short lines in the picture.
    if view.smaug:
        smaug = reader.plural(
            "Smaug: {n} step to\nLake-town", "Smaug: {n} steps to\nLake-town", view.smaug
        )
    else:
        smaug = reader.text("Smaug is at\nLake-town")
    players = _players(view, figures, names)
    scene = shown.Scene(
        moment=moment(reader, view, events, players),
        phase=_phase(reader, view),
        smaug=view.smaug,
        smaug_steps=view.edition.smaug_steps,
        smaug_caption=tuple(smaug.splitlines()),
        labels=_labels(reader),
        players=players,
    )
    return Picture(scene, describe(reader, scene))


def road_picture(
    reader: Reader, view: View, figures: Sequence[str], names: Sequence[str]
) -> Picture:
    """For the Road page. It shows nothing that is secret, whoever's view it is given."""
    printed = view.edition.tracks
    steps = (printed.initiative, printed.cunning, printed.strength)
    tracks = [
        shown.Track(reader.text(name), reader.text(gives), track)
        for name, gives, track in zip(terms.TRACK_NAMES, _GIVES, steps, strict=True)
    ]
    if "points" in view.variants:
        pays = reader.text("jewels for your lowest track")
        tracks.append(shown.Track(reader.text("Character Points"), pays, printed.points))
    page = shown.RoadPage(
        legs=tuple(_leg(reader, view, number) for number in range(len(view.edition.legs))),
        tracks=tuple(tracks),
        players=_players(view, figures, names),
        played_caption=reader.text(
            "Dwarf cards played since the last shuffle: {played} of {cards}",
            played=len(view.discards),
            cards=DWARF_CARDS,
        ),
        played=tuple(sorted(view.discards)),
    )
    return Picture(page, describe_road_page(reader, page))


@lru_cache(maxsize=32)
def _labels(reader: Reader) -> shown.Labels:
    # Translators: a label in the picture, where there is little room.
    return shown.Labels(
        tracks=tuple(map(reader.text, terms.TRACK_NAMES)),
        abilities=reader.text("Abilities"),
        ring=reader.text("Ring"),
        the_ring=reader.text("The Ring"),
        # Translators: in the picture, under the name of whoever has the most jewels.
        leads=reader.text("Leads"),
        # Translators: in the picture, before the number of jewels that a card pays.
        wins=reader.text("Wins"),
        turn_a_die=reader.text("Turn a die"),
        # Translators: in the picture, after the symbols that an Ability adds.
        once=reader.text("once"),
        no_power=reader.text("No power"),
        nothing=reader.text("Nothing"),
        roads_end=tuple(reader.text("Road's end:\nnothing").splitlines()),
    )


def _phase(reader: Reader, view: View) -> shown.Road | shown.Adventure | shown.Ending:
    if view.phase is Phase.OVER:
        headline = (
            Phrase("Lake-town still stands") if view.smaug else Phrase("Smaug reaches Lake-town")
        )
        return shown.Ending(reader.text(headline))
    return _road(reader, view) if view.phase is Phase.BID else _adventure(reader, view)


def _road(reader: Reader, view: View) -> shown.Road:
    card = view.event_card
    stake: shown.Prize | tuple[shown.Space | None, ...]
    ranks: tuple[str, ...] = ()
    if isinstance(card, AbilityCard):
        stake = parts.prize(reader, card)
    else:
        stake = tuple(
            None if space is None else parts.space(reader, space) for space in view.coming_spaces
        )
        # Translators: in the picture, the bid that takes a space.
        ranks = (
            reader.text("Lowest bid"),
            *map(reader.ordinal, range(2, len(stake))),
            reader.text("Highest bid"),
        )
    return shown.Road(
        leg=view.leg_number,
        land=_land(view),
        title=one_line(reader.printed(card.name)),
        progress=reader.text(
            "Leg {leg} of {legs}", leg=view.leg_number + 1, legs=len(view.edition.legs)
        ),
        position=view.position,
        length=len(view.leg.spaces),
        stake=stake,
        ranks=ranks,
        later=parts.by_bid(reader, view, view.leg.spaces[view.position + len(ranks) :]),
    )


def _adventure(reader: Reader, view: View) -> shown.Adventure:
    seat, card, cards = view.queue[0], view.adventure_card, len(view.leg.cards)
    shields, _, axes = view.edition.tracks.symbols(view.dwarves[seat].markers)
    progress = Phrase("Leg {leg} of {legs}: card {card} of {cards}")
    if not view.cards_left:
        progress = Phrase("Leg {leg} of {legs}: its final card")
    # Translators: in the picture, beside the name of the player who must decide.
    caption = Phrase("Deciding on this roll") if view.dice else Phrase("Attempt or pass?")
    return shown.Adventure(
        leg=view.leg_number,
        land=_land(view),
        title=one_line(reader.printed(card.name)),
        progress=reader.text(
            progress,
            leg=view.leg_number + 1,
            legs=len(view.edition.legs),
            card=cards - len(view.cards_left),
            cards=cards,
        ),
        needs=parts.amounts(card.needs),
        jewels=card.jewels,
        turn=seat,
        caption=reader.text(caption),
        throw=parts.throw(reader, view, view.dice, [shields], [axes]) if view.dice else None,
    )


def _land(view: View) -> int:
    """However short the road, it ends at the Mountain."""
    leg = view.leg_number + 1
    return shown.MOUNTAIN if leg == len(view.edition.legs) else leg


def _leg(reader: Reader, view: View, number: int) -> shown.Leg:
    leg, is_here = view.edition.legs[number], number == view.leg_number
    walked, at_stake, status = 0, 0, ""
    if number < view.leg_number:
        # Translators: in the picture, beside a leg that has been walked.
        walked, status = len(leg.spaces), reader.text("Behind you")
    elif is_here:
        walked, status = min(view.position, len(leg.spaces)), reader.text("You are here")
        if view.phase is Phase.BID and not isinstance(view.event_card, AbilityCard):
            at_stake = sum(space is not None for space in view.coming_spaces)
            status = reader.text("This bid is in gold")
    needs = zip(*(parts.amounts(card.needs) for card in leg.cards), strict=True)
    return shown.Leg(
        title=reader.text(
            "Leg {leg}: {title}", leg=number + 1, title=one_line(reader.printed(leg.name))
        ),
        status=status,
        bids=parts.by_bid(reader, view, leg.spaces),
        walked=walked,
        at_stake=at_stake,
        is_here=is_here,
        adventure=one_line(reader.printed(leg.adventure)),
        supplies=leg.provisions,
        # Translators: in the picture, before what an Adventure's cards pay.
        cards=reader.plural("{n} card:", "{n} cards:", len(leg.cards)),
        pays=Chip(parts.span([card.jewels for card in leg.cards]), "jewel"),
        needs=tuple(map(Chip, map(parts.span, needs), parts.SYMBOL_ICONS)),
    )


def _players(view: View, figures: Sequence[str], names: Sequence[str]) -> tuple[shown.Player, ...]:
    return tuple(
        _player(view, seat, figures[seat], names[seat]) for seat in range(len(view.dwarves))
    )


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
        leads=0 < dwarf.jewels == max(other.jewels for other in view.dwarves),
        ring=view.ring == seat,
        powers=(
            sum(ability.shields for ability in held),
            sum(ability.axes for ability in held),
            sum(ability.provisions for ability in held),
            sum(ability.turns_a_die for ability in held),
        ),
    )
