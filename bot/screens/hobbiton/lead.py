"""Who leads a game of Hobbiton, and what everyone holds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.screens.hobbiton.tokens import AMOUNTS
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.view import View


class Haul(NamedTuple):
    """What a seat has won. The greater haul ranks higher."""

    dwarves: int
    pairs: int


def hauls(view: View) -> list[Haul]:
    return [
        Haul(view.dwarves(seat), (len(held) - view.dwarves(seat)) // 2)
        for seat, held in enumerate(view.held)
    ]


def before(after: Sequence[Haul], events: Iterable[Event]) -> list[Haul]:
    """The hauls as they were before these events."""
    dwarves, pairs = [haul.dwarves for haul in after], [haul.pairs for haul in after]
    for event in events:
        match event:
            case ev.Kept(kind="dwarf"):
                dwarves[event.seat] -= len(event.holes)
            case ev.Kept():
                pairs[event.seat] -= 1
            case ev.Hid():
                dwarves[event.seat] += 1
            case ev.Stole(victim=int(victim)):
                dwarves[event.seat] -= 1
                dwarves[victim] += 1
    return list(map(Haul, dwarves, pairs))


def leaders(won: Sequence[Haul]) -> list[int]:
    """Nobody leads until someone has a Dwarf, or in solitaire."""
    if len(won) == 1:
        return []
    best = max(won)
    return [seat for seat, haul in enumerate(won) if haul == best and best.dwarves > 0]


def lead_line(reader: Reader, view: View, names: SeatNames) -> str:
    won = hauls(view)
    ahead, most = leaders(won), max(won).dwarves
    if len(won) == 1:
        return reader.plural("You have {n} Dwarf.", "You have {n} Dwarves.", most)
    if not ahead:
        return reader.text("Nobody has a Dwarf.")
    tokens = reader.text(AMOUNTS["dwarf"], n=most)
    if sum(haul.dwarves == most for haul in won) > len(ahead):
        return reader.plural(
            "{names} leads with {tokens}, by having more pairs.",
            "{names} share the lead with {tokens} each, by having more pairs.",
            len(ahead),
            names=names.of(ahead),
            tokens=tokens,
        )
    return reader.plural(
        "{names} leads with {tokens}.",
        "{names} share the lead with {tokens} each.",
        len(ahead),
        names=names.of(ahead),
        tokens=tokens,
    )


def haul_name(reader: Reader, haul: Haul) -> str:
    """Such as ``2 Dwarves and 1 pair``."""
    dwarves = reader.text(AMOUNTS["dwarf"], n=haul.dwarves)
    pairs = reader.plural("{n} pair", "{n} pairs", haul.pairs)
    return reader.all_of([dwarves, pairs]) if haul.pairs else dwarves
