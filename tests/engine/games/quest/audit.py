"""What the tests of every game need to know about the Quest."""

from msgspec.structs import replace

from engine.games.quest.parts import HAND

MOVES = (
    *(f"bid:{place}" for place in range(-1, HAND + 1)),
    *(f"reroll:{thrown}" for thrown in ("", "0", "5", "6", "01", "10", "00000", "012345")),
    *(f"win:{places}" for places in ("", "0", "1", "0.0", "0.1", "99")),
    "attempt",
    "pass",
    "give_up",
)


def components(state):
    return {
        "hands": [len(hand) for hand in state.hands],
        "cards": sorted(sum(state.hands, state.deck.cards + state.deck.discards)),
        "tiles": sorted(state.tiles.cards + state.tiles.discards),
    }


def twin(rules, steps, seat, chance):
    """The same story, ending with other hands and bids, and every pile in another order."""
    state = steps[-1].state
    others = [other for other in range(len(state.hands)) if other != seat]
    unseen = chance.shuffled(sum((state.hands[o] for o in others), state.deck.cards), "cards")
    hands, bids = list(state.hands), list(state.bids)
    for other in others:
        hands[other], unseen = tuple(sorted(unseen[:HAND])), unseen[HAND:]
        if bids[other] is not None:
            bids[other] = (bids[other] + 1) % HAND
    state = replace(
        state,
        hands=tuple(hands),
        bids=tuple(bids),
        deck=replace(state.deck, cards=unseen),
        tiles=replace(state.tiles, cards=chance.shuffled(state.tiles.cards, "tiles")),
        stack=chance.shuffled(state.stack, "stack"),
    )
    return [*steps[:-1], steps[-1]._replace(state=state)]
