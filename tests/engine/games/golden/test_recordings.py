"""Stored games must go on replaying and loading, or the game's version numbers must say so."""

import msgspec
import pytest

from engine.games.game import Setup
from engine.games.registry import GAMES
from tests.engine.games.golden.playthrough import Driver
from tests.engine.games.golden.record import recording_path, saved_step

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def load(game):
    heading, *steps = msgspec.json.Decoder().decode_lines(recording_path(game).read_bytes())
    assert heading["rules_version"] == game.rules_version, "run tests.engine.games.golden.record"
    edition = msgspec.convert(heading["edition"], game.edition_type)
    return heading, Driver(game.rules(edition, msgspec.convert(heading["setup"], Setup))), steps


def replay_to_the_end(game, driver, steps):
    for seat, move, events in steps:
        if move:
            driver.play(move, seat=seat)
        recorded = msgspec.convert(events, tuple[game.event_type, ...])
        assert driver.events == recorded, "the rules changed: raise rules_version"
    assert driver.outcome


def test_the_recorded_moves_give_the_recorded_events(game):
    _, driver, steps = load(game)
    replay_to_the_end(game, driver, steps)


def test_a_recorded_state_loads_and_plays_on(game):
    heading, driver, steps = load(game)
    saved = heading["saved_state"]
    for version in range(heading["state_version"], game.state_version):
        saved = game.state_upgrades[version](saved)
    driver.state = msgspec.convert(saved, game.state_type)
    replay_to_the_end(game, driver, steps[saved_step(steps) + 1 :])
