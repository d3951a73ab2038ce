"""What must hold of every game, at every step, with any seats and variants."""

import pickle
from functools import cache
from importlib import import_module
from itertools import combinations, pairwise

import msgspec
import pytest

from engine.games.chance import Chance, derive_seed
from engine.games.edition import built_in
from engine.games.game import AI_LEVELS, IllegalMoveError, Secret, Setup, visible
from engine.games.registry import GAMES
from tests.engine.games.golden.playthrough import play

NONSENSE = ("", ":", "go:", "bid", "GO:A1", "go:Z9", "fly:away")

every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [pytest.param(g, n, id=f"{g.id}-{n}") for g in GAMES.values() for n in g.seats],
)


def audit(game):
    return import_module(f"tests.engine.games.{game.id}.audit")


def set_ups(game, seats):
    """Every combination of variants, each with every rotation of the starting levels."""
    ids, levels = [v.id for v in game.variants], [*game.levels]
    mixes = [tuple((levels * seats)[shift : shift + seats]) for shift in range(len(levels))]
    return [
        Setup(seats, derive_seed(f"{seats}/{variants}/{mix}"), variants, mix)
        for count in range(len(ids) + 1)
        for variants in combinations(ids, count)
        for mix in mixes or [()]
    ]


def played(game, setup):
    """One seat plays at random to reach odd corners; the rest play well, to reach the end."""
    edition, kinds = built_in(game), ["random"] + ["normal"] * (setup.seats - 1)
    return game.rules(edition, setup), play(game, edition, setup, kinds)


@cache
def plainest_and_fullest(game, seats):
    every = set_ups(game, seats)
    return [played(game, every[0]), played(game, every[-1])]


def check_saving(game, rules, steps):
    states = msgspec.json.Decoder(game.state_type)
    events = msgspec.json.Decoder(tuple[game.event_type, ...])
    for step in steps:
        assert states.decode(msgspec.json.encode(step.state)) == step.state
        assert events.decode(msgspec.json.encode(step.events)) == step.events
    # One list, so that the edition in every view is pickled once.
    views = [rules.view(step.state, step.seat) for step in steps]
    assert pickle.loads(pickle.dumps(views)) == views


def check_moves(game, rules, steps, seats):
    candidates = (*audit(game).MOVES, *NONSENSE)
    chance = Chance(derive_seed(f"illegal/{len(steps)}"))
    for count, step in enumerate(steps):
        waiting = rules.waiting(step.state)
        assert bool(waiting) == (step is not steps[-1])
        for seat in waiting:
            moves = rules.moves(step.state, seat)
            assert len(moves) == len(set(moves)) > 1
        seat, move = count % seats, chance.pick(candidates, "move", count)
        if move not in rules.moves(step.state, seat):
            with pytest.raises(IllegalMoveError):
                rules.apply(step.state, seat, move)
    assert not any(rules.moves(steps[-1].state, seat) for seat in range(seats))


def check_progress(rules, steps):
    for earlier, step in pairwise(steps):
        before, after = rules.progress(earlier.state), rules.progress(step.state)
        assert all(new >= old for new, old in zip(after, before, strict=True))
        assert after.decision > before.decision or not step.events, "old buttons must go stale"


@every_table
def test_with_any_variants_a_game_ends_and_every_step_is_sound(game, seats):
    components = audit(game).components
    for setup in set_ups(game, seats):
        print("Playing", setup.variants, setup.levels)
        rules, steps = played(game, setup)
        box = components(steps[0].state)
        assert all(components(step.state) == box for step in steps)
        assert len(rules.outcome(steps[-1].state).scores) == seats
        check_saving(game, rules, steps)
        check_moves(game, rules, steps, seats)
        check_progress(rules, steps)


@every_table
def test_someone_without_a_seat_has_no_move(game, seats):
    rules, steps = plainest_and_fullest(game, seats)[0]
    for before, step in pairwise(steps[:40]):
        for stranger in (-1, seats):
            assert rules.moves(before.state, stranger) == ()
            with pytest.raises(IllegalMoveError):
                rules.apply(before.state, stranger, step.move)


@every_table
def test_hidden_things_change_nothing_that_another_seat_is_given(game, seats):
    changed = 0
    for rules, steps in plainest_and_fullest(game, seats):
        for length in range(1, len(steps), 9):
            real, chance = steps[:length], Chance(derive_seed(str(length)))
            for seat in (None, *range(seats)):
                twin = audit(game).twin(rules, real, seat, chance)
                a, b = real[-1].state, twin[-1].state
                changed += a != b
                assert rules.view(a, seat) == rules.view(b, seat)
                assert seat is None or rules.moves(a, seat) == rules.moves(b, seat)
                assert rules.waiting(a) == rules.waiting(b)
                assert rules.progress(a) == rules.progress(b)
                assert story(real, seat) == story(twin, seat)
    assert changed > 10


@pytest.mark.parametrize("level", AI_LEVELS)
@every_table
def test_hidden_things_change_no_choice_of_an_ai(game, seats, level):
    rules, steps = plainest_and_fullest(game, seats)[1]
    firsts = {}
    for length, step in enumerate(steps[5:-1], 6):
        firsts.setdefault(rules.view(step.state, None).phase, steps[:length])
    changed = 0
    for real in firsts.values():
        seat = rules.waiting(real[-1].state)[0]
        twin = audit(game).twin(rules, real, seat, Chance(derive_seed(level)))
        changed += twin[-1].state != real[-1].state
        assert choice(game, level, rules, real, seat) == choice(game, level, rules, twin, seat)
    assert changed > 1


@every_table
def test_no_secret_shows_in_a_traceback(game, seats):
    rules, steps = plainest_and_fullest(game, seats)[1]
    state = steps[-1].state
    secrets = [e for step in steps for e in step.events if isinstance(e, Secret)]
    shown = {repr(thing) for thing in (state, rules.view(state, 0), set_ups(game, 2)[0], *secrets)}
    assert shown - {"<secret>"} == {"<State>", "<View>", "<Setup>"}


def story(steps, seat):
    return [visible(step.events, seat) for step in steps]


def choice(game, level, rules, steps, seat):
    player, state = game.player(level, derive_seed("player")), steps[-1].state
    for events in story(steps, seat):
        player.observe(events)
    return player.choose(rules.view(state, seat), rules.moves(state, seat))
