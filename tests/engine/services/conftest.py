import pytest

from engine.games.edition import Shelf
from engine.model.table_time import TableClock
from engine.services.tables import Tables
from engine.storage.database import Database


class Time:
    """A wall clock and a steady one, which move only when a test moves them."""

    def __init__(self):
        self.wall, self.steady = 1000.0, 0.0

    def advance(self, seconds):
        self.wall += seconds
        self.steady += seconds


@pytest.fixture
def time():
    return Time()


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "hobbit.db")
    yield database
    await database.close()


@pytest.fixture
def tables(database, time):
    clock = TableClock(lambda: time.wall, lambda: time.steady, None)
    clock.start("offline")
    return Tables(database, clock, Shelf())
