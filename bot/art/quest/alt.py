"""A Quest scene in words, for those who cannot see it."""

from collections.abc import Iterable

from bot.art.quest.shown import Adventure, Player, Prize, Road, Scene, Space
from bot.screens.quest.terms import distance
from bot.screens.words import count, shorten
from engine.games.quest.parts import TRACKS

LONGEST = 999


def describe(scene: Scene) -> str:
    match stage := scene.stage:
        case Road():
            opening = _road(stage)
        case Adventure():
            opening = _adventure(stage)
        case _:
            opening = "The Quest is over."
    players = " ".join(map(_player, scene.players))
    return shorten(f"{opening} Smaug is {distance(scene.smaug)}. {players}", LONGEST)


def _road(road: Road) -> str:
    if isinstance(road.stake, Prize):
        stake = f"the {road.stake.wins} bid wins an Ability ({_symbols(road.stake.powers)})"
    else:
        stake = "from the lowest bid up, " + "; ".join(map(_space, road.stake))
    bids = ", ".join(f"{bid.figure or 'deck'} {bid.number}" for bid in road.bids)
    place = f"Leg {road.leg + 1}: Bilbo has walked {road.position} of {road.length} spaces."
    return f"{place} {road.title}: {stake}." + (f" Last bids: {bids}." if bids else "")


def _space(space: Space | None) -> str:
    if space is None:
        return "nothing"
    *steps, provisions = space.changes
    parts = ["the Ring"] * space.ring
    parts += [f"{n:+} {track.title()}" for n, track in zip(steps, TRACKS, strict=True) if n]
    if provisions:
        parts.append(("+" if provisions > 0 else "-") + count(abs(provisions), "provision"))
    return ", ".join(parts) or "nothing"


def _adventure(card: Adventure) -> str:
    words = (
        f"Adventure {card.leg + 1}: {card.title} needs {_symbols(card.needs)}, "
        f"and pays {count(card.jewels, 'jewel')}. It is {card.turn}'s turn."
    )
    if throw := card.throw:
        total = _symbols(map(sum, zip(*throw.dice, strict=True)))
        words += f" {throw.caption}{' with' * throw.on_last_card} {total}."
    return words


def _symbols(numbers: Iterable[int]) -> str:
    units = zip(numbers, ("shield", "axe", "provision", "die turn"), strict=False)
    return ", ".join(count(n, unit) for n, unit in units if n) or "nothing"


def _player(player: Player) -> str:
    shields, rerolls, axes = player.symbols
    parts = [count(player.jewels, "jewel"), count(player.provisions, "provision")]
    parts += [count(shields, "shield"), count(rerolls, "reroll"), count(axes, "axe")]
    parts += ["the Ring"] * player.ring
    if any(player.powers):
        parts.append(f"Abilities ({_symbols(player.powers)})")
    return f"{player.figure}: {', '.join(parts)}."
