"""What every game's review promises."""

from functools import cache

import pytest
from msgspec.structs import replace

from engine.games.chance import Chance, derive_seed
from engine.games.edition import Shelf
from engine.games.game import Decision, Race, Setup, visible
from engine.games.hobbiton import events as hobbiton_events
from engine.games.quest import events as quest_events
from engine.games.quest.analyst import COSTLY
from engine.games.registry import GAMES
from engine.games.simulation import make_player
from engine.records.review import Move, decisions_of
from tests.engine.games.golden.playthrough import Played
from tests.engine.games.hobbiton import audit as hobbiton_audit
from tests.engine.games.quest import audit as quest_audit

QUEST, HOBBITON = GAMES["quest"], GAMES["hobbiton"]
TWINS = {"quest": quest_audit.twin, "hobbiton": hobbiton_audit.twin}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@cache
def played(game, kind, seed):
    """The first seat is of this kind. An odd seed has three seats, and every variant."""
    edition, odd = Shelf({}).find(game, None), seed % 2
    variants = tuple(variant.id for variant in game.variants if odd)
    setup = Setup(2 + odd, derive_seed(f"review/{seed}"), variants)
    players = [make_player(game, it, setup.seed) for it in (kind, "normal", "easy")]
    rules = game.rules(edition, setup)
    steps = [Played(None, None, *rules.start())]
    while waiting := rules.waiting(state := steps[-1].state):
        for seat, player in enumerate(players):
            player.observe(visible(steps[-1].events, seat))
        seat = waiting[-1]
        move = players[seat].choose(rules.view(state, seat), rules.moves(state, seat)).move
        steps.append(Played(seat, move, *rules.apply(state, seat, move)))
    return rules, steps


def findings(game, rules, steps, chooser="person"):
    moves = [Move(step.seat, step.move, chooser) for step in steps[1:]]
    return game.analyst.findings(*decisions_of(rules, 0, moves))


@every_game
def test_the_hard_ai_makes_no_costly_decision_and_random_play_makes_many(game):
    for seed in range(4):
        found = findings(game, *played(game, "hard", seed))
        assert found.judged > 5 and not found.slips
    found = [findings(game, *played(game, "random", seed)) for seed in range(4)]
    assert all(one.slips for one in found)
    assert sum(len(one.slips) for one in found) > sum(one.judged for one in found) / 8
    for one in found:
        costs = [slip.cost for slip in one.slips]
        assert costs == sorted(costs, reverse=True)


class Twinned:
    """Rules that replay a game with other secrets at every step, and the same things shown."""

    def __init__(self, game, rules, steps):
        self._rules = rules
        chance, twin = Chance(derive_seed("twin")), TWINS[game.id]
        self._twins = [twin(rules, steps[: n + 1], 0, chance)[-1] for n in range(len(steps))]
        self.differences = sum(a.state != b.state for a, b in zip(self._twins, steps, strict=True))
        self._steps = iter(self._twins)

    def start(self):
        return next(self._steps)[2:]

    def apply(self, state, seat, move):
        return self.start()

    def __getattr__(self, name):
        return getattr(self._rules, name)


@every_game
@pytest.mark.parametrize("seed", [0, 1])
def test_twin_games_that_differ_in_what_was_hidden_have_one_review(game, seed):
    rules, steps = played(game, "random", seed)
    steps = steps[:60]
    twinned = Twinned(game, rules, steps)
    found = findings(game, rules, steps)
    assert twinned.differences > len(steps) / 2 and found.slips
    assert findings(game, twinned, steps) == found


@every_game
def test_a_decision_is_judged_the_same_whatever_came_after_it(game):
    rules, steps = played(game, "random", 0)
    early = findings(game, rules, steps[: len(steps) // 2]).slips
    whole = findings(game, rules, steps).slips
    assert early and all(slip in whole for slip in early)


@every_game
def test_moves_that_were_made_for_a_seat_are_not_judged(game):
    found = findings(game, *played(game, "random", 0), chooser="other")
    assert (found.judged, found.slips) == (0, ())


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_the_race_ends_at_the_final_scores(game, seed):
    rules, steps = played(game, "hard", seed)
    events = visible((event for step in steps for event in step.events), None)
    race = game.analyst.race(events, rules.view(steps[-1].state, None))
    assert not any(race.scores[0])
    assert race.scores[-1] == tuple(score for score, _ in rules.outcome(steps[-1].state).scores)


def test_a_comeback_is_the_last_step_that_took_the_lead():
    assert Race(((0, 0), (0, 2), (3, 2), (3, 3), (5, 3), (6, 3))).comeback(0) == 4
    assert Race(((0, 0), (1, 0), (1, 1), (2, 1))).comeback(0) is None
    assert Race(((0, 0), (0, 1), (1, 1))).comeback(0) is None
    assert Race(((0,), (1,))).comeback(0) is None


def test_luck_counts_the_seats_attempts_and_blames_no_dice_for_giving_up():
    rules, steps = played(QUEST, "random", 0)
    own = [e for step in steps for e in step.events if getattr(e, "seat", None) == 0]
    luck = findings(QUEST, rules, steps).luck
    assert luck.attempts == sum(isinstance(event, quest_events.Rolled) for event in own)
    assert luck.won == sum(isinstance(event, quest_events.Won) for event in own)
    assert luck.forgone >= sum(getattr(event, "gave_up", 0) for event in own) > 0
    assert 0 < luck.promised < luck.attempts


def test_an_attempt_that_was_broken_off_is_no_bad_luck():
    rules, steps = played(QUEST, "random", 0)
    cut = next(
        n for n, s in enumerate(steps) if (s.seat, s.move) == (0, "attempt") and s.state.dice
    )
    before, after = (findings(QUEST, rules, steps[:end]).luck for end in (cut, cut + 1))
    assert before == after


def test_each_costly_decision_names_the_move_and_the_reason_of_the_hard_ai():
    rules, steps = played(QUEST, "random", 0)
    ai = QUEST.player("hard", derive_seed("any"))
    for slip in findings(QUEST, rules, steps).slips:
        moves = slip.view.offer or [f"bid:{place}" for place in range(5)]
        assert slip.better == ai.choose(slip.view, moves)
        assert slip.move != slip.better.move and slip.cost >= COSTLY


def test_only_the_last_of_a_changed_bid_is_judged():
    rules, _ = played(QUEST, "hard", 0)
    (only,), _ = decisions_of(rules, 0, [Move(0, "bid:0"), Move(0, "bid:3"), Move(1, "bid:1")])
    assert (only.move, len(only.moves)) == ("bid:3", 5)


def test_an_answer_in_advance_is_judged_but_not_the_rerolls_that_came_with_it():
    rules, steps = played(QUEST, "random", 0)
    moves = [Move(s.seat, s.move, "other" if "bid" in s.move else "advance") for s in steps[1:]]
    decisions, _ = decisions_of(rules, 0, moves)
    assert {it.move for it in decisions if it.is_own} == {"attempt", "pass"}
    assert all(it.is_own == it.is_in_advance for it in decisions)


def test_a_dwarf_that_only_a_rival_peeked_at_was_not_passed_over():
    rules, steps = played(HOBBITON, "hard", 0)
    view = replace(rules.view(steps[0].state, 0), die="map", offer=("go:A1", "go:B2"))

    def slips(peeker):
        peek = hobbiton_events.Peeked(peeker, 5, 1, "dwarf", "green")
        news = visible([hobbiton_events.Rolled(1, 1), peek, hobbiton_events.Rolled(0, "map")], 0)
        return HOBBITON.analyst.findings([Decision(view, view.offer, "go:A1", news)], ()).slips

    (slip,) = slips(peeker=0)
    assert (slip.turn, slip.chosen, slip.kind, slip.holes, slip.shown) == (2, 0, "dwarf", (5,), 1)
    assert not slips(peeker=1)
