import pytest

from engine.storage.database import Database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hobbit.db"


@pytest.fixture
async def database(path):
    database = await Database.open(path)
    yield database
    await database.close()
