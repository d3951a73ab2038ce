"""What an AI remembers of the tokens, and what it can work out about the rest."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.games.chance import Chance
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import COLOURS, Colour, Face
from engine.games.hobbiton.view import View

Odds = dict[Face, float]

DWARF_MEMORABILITY = 2.0


class Sighting(NamedTuple):
    """A token that the AI saw."""

    face: Face
    colour: Colour
    times: int
    fades_at: float  # counted in tokens seen


class Memory:
    """`span` is how many later sightings a memory outlasts on average; None is for ever.

    As with people, a token seen again, or a Dwarf, is remembered for longer.
    """

    def __init__(self, span: float | None, chance: Chance) -> None:
        self._span = span
        self._chance = chance
        self._sightings: dict[tuple[int, int], Sighting] = {}
        self._count = 0

    def observe(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, ev.Lifted | ev.Peeked):
                self._note(event.hole, event.depth, event.face, event.colour)
            elif isinstance(event, ev.Hid):
                self._note(event.hole, event.depth, "dwarf", event.colour)

    def _note(self, hole: int, depth: int, face: Face, colour: Colour) -> None:
        self._count += 1
        before = self._sightings.get((hole, depth))
        times = before.times + 1 if before and before.face == face else 1
        lasts = math.inf
        if self._span is not None:
            strength = math.sqrt(times) * (DWARF_MEMORABILITY if face == "dwarf" else 1)
            luck = -math.log(1 - self._chance.fraction("fade", self._count))
            lasts = self._span * strength * luck
        self._sightings[hole, depth] = Sighting(face, colour, times, self._count + lasts)

    def recall(self, view: View) -> dict[tuple[int, int], Sighting]:
        """The remembered tokens that are still on the board, by hole and depth."""
        return {
            (hole, depth): sighting
            for (hole, depth), sighting in self._sightings.items()
            if depth < view.piles[hole].height
            and (sighting.fades_at > self._count or hole in view.lifted)
        }


def unseen_odds(view: View, known: Iterable[Sighting], *, counting: bool) -> dict[Colour, Odds]:
    """What an unknown token of each colour may be. Without counting, the odds at the start."""
    left = {colour: Counter(view.edition.faces(colour, view.variants)) for colour in COLOURS}
    if counting:
        for sighting in known:
            left[sighting.colour][sighting.face] -= 1
        for held in view.held:
            for face, colour in held:
                left[colour][face] -= 1
    return {
        colour: {face: count / faces.total() for face, count in faces.items() if count > 0}
        for colour, faces in left.items()
    }
