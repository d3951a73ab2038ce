import gc
import logging
from itertools import count

import pytest

from engine.games.chance import derive_seed
from tests.club import open_club

pytest.register_assert_rewrite("tests.wire.house", "tests.wire.scene")

LONGEST = ("test_kills", "test_monkey", "test_no_way_out", "test_limits", "test_stored_data")


def pytest_collection_modifyitems(items):
    """The longest files go first, or one core would still be at them when the rest are done."""
    items.sort(key=lambda item: item.path.stem not in LONGEST)


def pytest_collection_finish():
    """By default the collector takes a tenth of the tests' time, looking over what was imported."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def seeded(monkeypatch):
    """Games that go the same way on every run."""
    numbers = count()
    for module in ("engine.model.lobby", "engine.services.tournaments", "cogs.tournament"):
        monkeypatch.setattr(f"{module}.new_seed", lambda: derive_seed(str(next(numbers))))


@pytest.fixture
async def club(tmp_path, seeded, caplog, request):
    unhurried = bool(request.node.get_closest_marker("unhurried"))
    async with open_club(tmp_path / "hobbit.db", unhurried) as club:
        yield club
    # The bot catches and logs its own bugs, so a test would not otherwise see them.
    records = caplog.get_records("call") + caplog.records
    assert not [r.getMessage() for r in records if r.levelno >= logging.ERROR and r.exc_info]
