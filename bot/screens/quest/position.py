"""The Quest's whole position, with words in place of signs so that it can be read aloud."""

from collections.abc import Iterable, Iterator

from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import bid, terms
from bot.screens.reader import Phrase, Reader
from engine.games.quest.parts import Ability, AbilityCard, Space, Symbols
from engine.games.quest.view import Phase, View

_UNITS = (Phrase("{n} shield", "{n} shields"), Phrase("{n} axe", "{n} axes"), terms.PROVISIONS)
_PRIZES = {
    "highest": Phrase("{card}: the highest bid wins an Ability ({symbols})."),
    "lowest": Phrase("{card}: the lowest bid wins an Ability ({symbols})."),
}
_DEEDS = {
    Phase.OFFER: Phrase("{name} may attempt it, or pass."),
    Phase.REROLL: Phrase("{name} may reroll. The dice show {dice}."),
    Phase.PAY: Phrase("{name} may spend to win, or give up. The dice show {dice}."),
}


def position(reader: Reader, view: View, names: SeatNames) -> list[str]:
    if view.phase is Phase.OVER:
        lines = [reader.text("The Quest is over.")]
    else:
        lines = [*(_road if view.phase is Phase.BID else _adventure)(reader, view, names)]
        card = view.event_card if view.phase is Phase.BID else view.adventure_card
        lines[1] += terms.flavour(reader, card)
    smaug = Phrase("Smaug is at Lake-town.")
    if view.smaug:
        smaug = Phrase(
            "Smaug is {n} step from Lake-town.", "Smaug is {n} steps from Lake-town.", n=view.smaug
        )
    lines.append(f"{reader.text(smaug)} {terms.lead(reader, view, names)}")
    lines += [_player(reader, view, seat, names) for seat in range(len(view.dwarves))]
    if view.hand:
        lines.append(reader.text("You hold {cards}.", cards=[*map(reader.number, view.hand)]))
    if view.bid is not None:
        lines[-1] += " " + reader.text("You bid **{number}**.", number=view.hand[view.bid])
    return lines


def _road(reader: Reader, view: View, names: SeatNames) -> Iterator[str]:
    yield reader.plural(
        "Leg {leg} of {legs}: Bilbo is {n} space from {adventure}.",
        "Leg {leg} of {legs}: Bilbo is {n} spaces from {adventure}.",
        len(view.leg.spaces) - view.position,
        leg=view.leg_number + 1,
        legs=len(view.edition.legs),
        adventure=escape(reader.printed(view.leg.adventure)),
    )
    card = view.event_card
    if isinstance(card, AbilityCard):
        powers = _powers(reader, card.ability)
        yield reader.text(_PRIZES[card.wins], card=terms.title(reader, card), symbols=powers)
    else:
        spaces = "; ".join(_space(reader, space) for space in view.coming_spaces)
        yield reader.text(
            "{card}: from the lowest bid up, {spaces}.",
            card=terms.title(reader, card),
            spaces=spaces,
        )
    yield bid.progress(reader, view, names)


def _adventure(reader: Reader, view: View, names: SeatNames) -> Iterator[str]:
    card, cards = view.adventure_card, len(view.leg.cards)
    yield reader.text(
        "Leg {leg} of {legs}: {adventure}, card {card} of {cards}.",
        leg=view.leg_number + 1,
        legs=len(view.edition.legs),
        adventure=escape(reader.printed(view.leg.adventure)),
        card=cards - len(view.cards_left),
        cards=cards,
    )
    yield reader.plural(
        "{card} needs {symbols}, and pays {n} jewel.",
        "{card} needs {symbols}, and pays {n} jewels.",
        card.jewels,
        card=terms.title(reader, card),
        symbols=_symbols(reader, card.needs),
    )
    dice = "; ".join(_symbols(reader, view.edition.die[face]) for face in view.dice)
    yield reader.text(_DEEDS[view.phase], name=names.bold[view.queue[0]], dice=dice)
    if later := names.of(view.queue[1:]):
        yield reader.text("Next: {names}.", names=reader.series(later))


def _player(reader: Reader, view: View, seat: int, names: SeatNames) -> str:
    dwarf = view.dwarves[seat]
    held = [
        reader.text(terms.JEWELS, n=dwarf.jewels),
        reader.text(terms.PROVISIONS, n=dwarf.provisions),
        *[reader.text("the Ring")] * (view.ring == seat),
        *(
            f"{escape(reader.printed(it.name))} ({_powers(reader, it.ability)})"
            for it in dwarf.abilities
        ),
    ]
    gifts = zip(
        view.edition.tracks.symbols(dwarf.markers),
        (_UNITS[0], terms.REROLLS, _UNITS[1]),
        strict=True,
    )
    tracks = [
        # Translators: such as "Cunning 3 gives 2 rerolls".
        reader.text("{track} {at} gives {gift}", track=track, at=at, gift=reader.text(unit, n=n))
        for track, at, (n, unit) in zip(terms.TRACK_NAMES, dwarf.markers, gifts, strict=True)
    ]
    # Translators: {held} lists their things, and {tracks} is such as "Cunning 3 gives 2 rerolls".
    return reader.text(
        "{name} has {held}. {tracks}.",
        name=names.bold[seat],
        held=held,
        tracks=reader.series(tracks),
    )


def _space(reader: Reader, space: Space | None) -> str:
    if space is None:
        return reader.text(terms.NOTHING)
    parts = [reader.text("the Ring")] * space.ring
    parts += filter(None, terms.track_changes(reader, space.steps, "−"))
    if n := space.provisions:
        change = reader.signed(n).replace("-", "−")
        parts.append(
            reader.plural("{change} provision", "{change} provisions", abs(n), change=change)
        )
    return reader.series(parts) or reader.text(terms.NOTHING)


def _counted(reader: Reader, shown: Symbols) -> Iterable[str]:
    numbers = (shown.shields, shown.axes, shown.provisions)
    return (reader.text(unit, n=n) for n, unit in zip(numbers, _UNITS, strict=True) if n)


def _symbols(reader: Reader, shown: Symbols) -> str:
    return reader.all_of(_counted(reader, shown)) or reader.text(terms.NOTHING)


def _powers(reader: Reader, ability: Ability) -> str:
    turns = [reader.text("turns a die")] * ability.turns_a_die
    return reader.series([*_counted(reader, ability), *turns]) or reader.text(terms.NOTHING)
