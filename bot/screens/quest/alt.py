"""A Quest scene in words, for those who cannot see it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.scenes.quest import (
    Adventure,
    Attempt,
    Moment,
    Player,
    Prize,
    Reveal,
    Road,
    RoadPage,
    Scene,
    Space,
    Throw,
)
from bot.screens.markup import as_label, shorten
from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import ALT_LIMIT

_SHIELDS, _AXES = Phrase("{n} shield", "{n} shields"), Phrase("{n} axe", "{n} axes")
# Translators: how many times an Ability turns a die to any face.
_TURNS = Phrase("{n} die turn", "{n} die turns")
_THE_RING = Phrase("the Ring")
_PRIZES = {
    "highest": Phrase("{card}: the highest bid wins an Ability ({symbols})."),
    "lowest": Phrase("{card}: the lowest bid wins an Ability ({symbols})."),
}


def describe(reader: Reader, scene: Scene) -> str:
    match phase := scene.phase:
        case Road():
            sentences = [*_road(reader, phase)]
        case Adventure():
            sentences = [*_adventure(reader, phase, scene.players[phase.turn])]
        case _:
            sentences = [reader.text("The Quest is over.")]
    if scene.moment:
        sentences.insert(0, _moment(reader, scene.moment))
    smaug = Phrase("Smaug is at Lake-town.")
    if scene.smaug:
        smaug = Phrase(
            "Smaug is {n} step from Lake-town.", "Smaug is {n} steps from Lake-town.", n=scene.smaug
        )
    sentences += [reader.text(smaug), *(_player(reader, player) for player in scene.players)]
    return shorten(" ".join(sentences), ALT_LIMIT)


def describe_road_page(reader: Reader, page: RoadPage) -> str:
    """In brief, since the page's own text has every space."""
    sentences = [
        # Translators: {leg} is such as "Leg 1: Over Hill".
        reader.text(
            "{leg}, to {adventure}.", leg=as_label(leg.title), adventure=as_label(leg.adventure)
        )
        for leg in page.legs
    ]
    for number, track in enumerate(page.tracks[: len(terms.TRACK_NAMES)]):
        steps = reader.series(f"{one.name} {one.markers[number]}" for one in page.players)
        sentences.append(reader.text("Steps on {track}: {steps}.", track=track.name, steps=steps))
    sentences += [f"{page.played_caption}.", reader.series(map(str, page.played))]
    return shorten(" ".join(sentences).strip(), ALT_LIMIT)


def _moment(reader: Reader, moment: Moment) -> str:
    if isinstance(moment, Reveal):
        bids = "; ".join(
            f"{bid.name} {bid.number}"
            + (f" ({_won(reader, bid.won)})" if bid.won and bid.figure else "")
            for bid in moment.bids
        )
        return reader.text("Last bid: {bids}.", bids=bids)
    if isinstance(moment, Attempt):
        # Translators: {outcome} is such as "Won".
        return reader.text(
            "Last attempt: {outcome}, with dice that showed {symbols}.",
            outcome=as_label(moment.headline),
            symbols=_total(reader, moment.throw),
        )
    return f"{as_label(moment.headline)}. {moment.outcome}."


def _won(reader: Reader, won: Space | Prize) -> str:
    return _space(reader, won) if isinstance(won, Space) else reader.text("the Ability")


def _total(reader: Reader, throw: Throw) -> str:
    return _symbols(reader, map(sum, zip(*throw.dice, strict=True)))


def _road(reader: Reader, road: Road) -> Iterator[str]:
    yield reader.plural(
        "Leg {leg}: Bilbo has walked {walked} of {n} space.",
        "Leg {leg}: Bilbo has walked {walked} of {n} spaces.",
        road.length,
        leg=road.leg + 1,
        walked=road.position,
    )
    card = as_label(road.title)
    if isinstance(road.stake, Prize):
        yield reader.text(
            _PRIZES[road.stake.wins], card=card, symbols=_symbols(reader, road.stake.powers)
        )
    else:
        spaces = "; ".join(_space(reader, space) for space in road.stake)
        yield reader.text("{card}: from the lowest bid up, {spaces}.", card=card, spaces=spaces)


@lru_cache(maxsize=256)
def _space(reader: Reader, space: Space | None) -> str:
    if space is None:
        return reader.text(terms.NOTHING)
    *steps, provisions = space.changes
    parts = [reader.text(_THE_RING)] * space.ring
    parts += filter(None, terms.track_changes(reader, steps, "-"))
    if provisions:
        change = reader.signed(provisions)
        parts.append(
            reader.plural(
                "{change} provision", "{change} provisions", abs(provisions), change=change
            )
        )
    return reader.series(parts) or reader.text(terms.NOTHING)


def _adventure(reader: Reader, card: Adventure, player: Player) -> Iterator[str]:
    yield reader.plural(
        "Adventure {leg}: {card} needs {symbols}, and pays {n} jewel.",
        "Adventure {leg}: {card} needs {symbols}, and pays {n} jewels.",
        card.jewels,
        leg=card.leg + 1,
        card=as_label(card.title),
        symbols=_symbols(reader, card.needs),
    )
    yield reader.text("It is {name}'s turn.", name=player.name)
    if card.throw:
        symbols = _total(reader, card.throw)
        yield reader.text("{name} rolled {symbols}.", name=player.name, symbols=symbols)


def _symbols(reader: Reader, numbers: Iterable[int]) -> str:
    units = zip(numbers, (_SHIELDS, _AXES, terms.PROVISIONS, _TURNS), strict=False)
    return reader.series(reader.text(unit, n=n) for n, unit in units if n) or reader.text(
        terms.NOTHING
    )


# Most moves change one player, or none.
@lru_cache(maxsize=4096)
def _player(reader: Reader, player: Player) -> str:
    numbers = (player.jewels, player.provisions, *player.symbols)
    units = (terms.JEWELS, terms.PROVISIONS, _SHIELDS, terms.REROLLS, _AXES)
    parts = [reader.text(unit, n=n) for n, unit in zip(numbers, units, strict=True)]
    parts += [reader.text(_THE_RING)] * player.ring
    if any(player.powers):
        parts.append(reader.text("Abilities ({symbols})", symbols=_symbols(reader, player.powers)))
    if player.leads:
        # Translators: {holdings} is a list of what they have.
        return reader.text(
            "{name} leads: {holdings}.", name=player.name, holdings=reader.series(parts)
        )
    return f"{reader.labelled(player.name, parts)}."
