"""A database that is full, locked, damaged, taken, or too new."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from hashlib import sha256

from bot.run import NEEDS_OPERATOR, TRY_LATER
from tests.loopback import BotProcess
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together


@contextmanager
def full_disk(bot):
    size = bot.database.with_suffix(".db-wal").stat().st_size
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def lock(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def fingerprint(database):
    files = (database, database.with_suffix(".db-wal"))
    return [sha256(file.read_bytes() if file.exists() else b"").hexdigest() for file in files]


@together
async def test_a_move_that_cannot_be_saved_is_refused_and_play_goes_on_afterwards(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        for trouble, cause in ((full_disk, "disk"), (lock, "database is locked")):
            moves = scene.table.moves
            with trouble(bot):
                click = scene.click_a_move()
                assert "could not be saved, so it did not happen" in await click.answered()
                assert click.replies[0].is_ephemeral
                assert (await scene.open_panel(scene.ann)).text
            reference = click.said.split("`")[1]
            assert cause in next(line for line in bot.log.splitlines() if reference in line)
            assert scene.table.moves == moves
            await scene.move()
            await scene.caught_up()
        scene.check_replay()
        assert bot.sql("PRAGMA integrity_check") == [("ok",)]


@together
async def test_a_damaged_table_keeps_no_other_from_catching_up_after_a_restart(folder):
    async with open_house(folder, tracebacks=True) as bot:
        scenes = [Scene(bot) for _ in range(3)]
        for scene in scenes:
            await scene.begin()
        outage = bot.discord.inject("edit*", status=503, times=None)
        for scene in scenes:
            await scene.move()
        await bot.kill()
        outage.clear()
        damaged, *others = sorted(scenes, key=lambda scene: scene.table.id)
        table_id = damaged.table.id
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE tables SET state = '{}', wake_at = 0 WHERE id = ?", (table_id,))
        await bot.start()
        for scene in others:
            await scene.caught_up()
            await scene.move()
        assert "went wrong" in await damaged.ann.click(damaged.channel.board, "Help").answered()
        await until(lambda: f"table {table_id} cannot be read" in bot.log)


@together
async def test_a_database_in_use_or_from_a_newer_release_is_refused_untouched(folder):
    async def refusal():
        before = fingerprint(bot.database)
        async with BotProcess(bot.discord, folder / "second", **shared) as second:
            await second.start(wait=False)
            code = await second.exited()
        assert fingerprint(bot.database) == before
        return code, second.log.splitlines()[-1]

    (folder / "second").mkdir()
    async with open_house(folder) as bot:
        scene, shared = Scene(bot), {"HOBBIT_DATABASE": str(bot.database)}
        await scene.begin()
        with bot.frozen():  # or its own writes and checkpoints would be blamed on the second
            code, sentence = await refusal()
        assert code == TRY_LATER
        assert "Another hobbit-bot is using" in sentence
        await scene.move()

        await bot.terminate()
        with closing(sqlite3.connect(bot.database)) as db:
            db.execute("PRAGMA user_version = 1000")
        code, sentence = await refusal()
        assert code == NEEDS_OPERATOR
        assert "newer release" in sentence
        assert bot.discord.gateway.identifies == 1
