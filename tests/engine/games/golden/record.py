"""Records one game: `python -m tests.engine.games.golden.record GAME`.

Run it after raising a game's `rules_version`. A recording carries its own edition and moves, so
tuning the built-in edition or the AI does not outdate it.
"""

import sys
from pathlib import Path

import msgspec

from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Setup
from engine.games.registry import GAMES
from tests.engine.games.golden.playthrough import play


def saved_step(steps):
    return min(40, len(steps) // 2)


def recording_path(game):
    return Path(__file__).with_name(f"{game.id}.jsonl")


def record(game):
    """A heading, and then a line for each step: seat, move and events."""
    edition = built_in(game)
    variants = tuple(variant.id for variant in game.variants if variant.id != game.short_form)
    setup = Setup(2, derive_seed("golden"), variants)
    steps = play(game, edition, setup, ["normal"] * setup.seats)
    heading = {
        "rules_version": game.rules_version,
        "state_version": game.state_version,
        "setup": setup,
        "saved_state": steps[saved_step(steps)].state,
        "edition": edition,
    }
    lines = [heading, *((step.seat, step.move, step.events) for step in steps)]
    recording_path(game).write_bytes(msgspec.json.Encoder().encode_lines(lines))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in GAMES:
        sys.exit(__doc__)
    record(GAMES[sys.argv[1]])
