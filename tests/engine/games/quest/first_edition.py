"""Components that never change, for tests that must not depend on the built-in numbers."""

from pathlib import Path

from engine.games.edition_files import read_edition

FIRST_EDITION_FILE = Path(__file__).parents[3] / "fixtures" / "first_release" / "quest.toml"
FIRST_EDITION = read_edition(FIRST_EDITION_FILE)
