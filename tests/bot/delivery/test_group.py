"""What a group stores of its messages, on real SQLite."""

import pytest

from bot.delivery.group import MessageGroup
from bot.discord_api.errors import Fault, RequestError
from engine.storage import messages
from engine.storage.database import Database
from engine.storage.messages import Posted
from engine.tasks import Tasks


class ShutOut:
    """A sender that may no longer see channel 2."""

    async def delete(self, channel, message):
        if channel == 2:
            raise RequestError(Fault.BLOCKED, "HTTP 403")


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "hobbit.db")
    yield database
    await database.close()


@pytest.fixture
async def group(database):
    await database.write(lambda db: db.execute("INSERT INTO owners VALUES ('season', 1)"))
    group = MessageGroup("season", database, ShutOut(), Tasks())
    await group.load()
    return group


async def test_the_buttons_of_a_message_that_is_not_stored_yet_are_stored_with_it(group, database):
    group.record("dm:1", Posted(1, 10))
    group.note_buttons("dm:1", 77)
    await group.save()

    assert await database.read(messages.of_owner, "season") == {"dm:1": Posted(1, 10, buttons=77)}


async def test_a_sweep_that_is_stopped_half_way_stores_what_it_did(group, database):
    for channel in (1, 2):
        group.record("ping", Posted(channel, 10 * channel))
        group.retire("ping")
    await group.save()
    await group.tasks.finish()

    assert list(await database.read(messages.of_owner, "season")) == ["old:20"]
    assert group.is_idle
