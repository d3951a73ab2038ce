"""What the tests of every game need to know about Hobbiton."""

from collections import Counter

from msgspec.structs import replace

from engine.games.game import visible
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import COLOURS, HOLES
from tests.engine.games.golden.playthrough import Played

MOVES = (
    *(f"{verb}:{hole}" for verb in ("go", "lift", "peek", "hide") for hole in HOLES),
    *(f"{verb}:{number}" for verb in ("fold", "accuse", "steal") for number in range(5)),
    "keep",
    "decline",
)


def components(state):
    return Counter([(t.face, t.colour) for pile in state.piles + state.held for t in pile])


def twin(rules, steps, seat, chance):
    """The same moves, replayed with every token that the seat has not seen moved elsewhere."""
    events = [event for step in steps for event in visible(step.events, seat)]
    seen = {(e.hole, e.depth) for e in events if isinstance(e, ev.Lifted | ev.Peeked)}
    piles = [list(pile) for pile in steps[0].state.piles]
    for depth, colour in enumerate(COLOURS):
        holes = [hole for hole in range(len(HOLES)) if (hole, depth) not in seen]
        tokens = chance.shuffled([piles[hole][depth] for hole in holes], colour)
        for hole, token in zip(holes, tokens, strict=True):
            piles[hole][depth] = token
    other = [steps[0]._replace(state=replace(steps[0].state, piles=tuple(map(tuple, piles))))]
    for step in steps[1:]:
        result = rules.apply(other[-1].state, step.seat, step.move)
        other.append(Played(step.seat, step.move, *result))
    return other
