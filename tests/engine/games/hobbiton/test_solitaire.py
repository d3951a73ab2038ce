import random

import pytest

from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Setup
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.solitaire import finds
from engine.games.par import Deal, par


def played_at_random(seed, chance):
    rules = HOBBITON.rules(built_in(HOBBITON), Setup(1, seed))
    state, events = rules.start()
    while rules.waiting(state):
        state, more = rules.apply(state, 0, chance.choice(rules.moves(state, 0)))
        events += more
    return state, events


@pytest.mark.parametrize("number", range(5))
def test_h16_the_score_is_the_turns_taken_and_every_try_has_the_same_rolls(number):
    seed = derive_seed(f"solitaire {number}")
    tries = [played_at_random(seed, random.Random(player)) for player in (1, 2)]
    rolls = [[event.die for event in events if hasattr(event, "die")] for _, events in tries]

    assert all(one == other for one, other in zip(*rolls, strict=False))
    for (_, events), own in zip(tries, rolls, strict=True):
        assert len(finds(events)) == 10 and finds(events)[-1] == len(own)
    assert 10 <= par(Deal(built_in(HOBBITON), seed)) < min(map(len, rolls))
