"""An operator's ordinary mistakes, made on the real process."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.run import NEEDS_OPERATOR
from tests.bot.process import ending, python
from tests.loopback import BotProcess
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.test_database import fingerprint
from tests.wire.together import together

SET_BACK = "put back to where a backup left it, so it is unrated"


async def command(bot, *arguments):
    async with python(bot.folder, "-m", "bot", *map(str, arguments)) as process:
        return await ending(process)


async def refusal(bot):
    """The last words of a start that needs the operator."""
    await bot.start(wait=False)
    assert await bot.exited() == NEEDS_OPERATOR
    return bot.log.splitlines()[-1]


@together
async def test_another_applications_token_changes_nothing_until_the_move_is_meant(folder):
    async with open_house(folder) as bot:
        scene, discord = Scene(bot), bot.discord
        await scene.begin()
        await bot.terminate()
        before, guilds = fingerprint(bot.database), discord.guilds
        discord.application_id, discord.guilds = 43, {}

        assert "HOBBIT_MOVE_TO_APPLICATION=43" in await refusal(bot)

        assert fingerprint(bot.database) == before
        discord.guilds = guilds
        discord.delete(scene.channel.board)  # which the new application could not edit
        bot.environment["HOBBIT_MOVE_TO_APPLICATION"] = "43"
        await bot.start()
        await scene.caught_up()
        await scene.move()
        assert scene.table.unrated is None


@pytest.mark.parametrize("how", ["by the command", "by hand"])
@together
async def test_a_game_from_a_backup_is_redrawn_and_goes_on_unrated(folder, how):
    async with open_house(folder) as bot:
        played_on, untouched = Scene(bot), Scene(bot)
        await played_on.begin()
        await untouched.begin()
        assert (await command(bot, "backup", "backup.db"))[0] == 0
        await played_on.move()
        await played_on.move()
        await played_on.caught_up()
        code, words = await command(bot, "restore", "backup.db")
        assert (code, "Another hobbit-bot is using" in words) == (1, True)
        await bot.kill()

        if how == "by hand":
            shutil.copyfile(folder / "backup.db", bot.database)
        else:
            assert (await command(bot, "restore", "backup.db"))[0] == 0
        await bot.start()

        await until(lambda: SET_BACK in played_on.channel.board.text)
        await played_on.caught_up()
        assert (played_on.table.moves, played_on.table.unrated) == (0, "restored")
        # Only the command can look in the old database, and see that nobody has moved.
        assert untouched.table.unrated == ("restored" if how == "by hand" else None)
        await played_on.move()
        played_on.check_replay()
        assert bot.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("how", ["as documented", "by copying the folder"])
@together
async def test_a_move_to_a_new_host_costs_no_rating_if_it_cannot_be_an_old_copy(folder, how):
    (old_home := folder / "old").mkdir()
    async with open_house(old_home) as bot:
        scene = Scene(bot)
        await scene.begin()
        await bot.terminate()
        async with BotProcess(bot.discord, folder / "new") as scene.bot:
            if how == "as documented":
                scene.bot.folder.mkdir()
                await command(bot, "backup", folder / "move.db")
                assert (await command(scene.bot, "restore", "--latest", folder / "move.db"))[0] == 0
            else:
                shutil.copytree(old_home, scene.bot.folder)
            await scene.bot.start()
            await scene.move()
            assert scene.table.unrated == (None if how == "as documented" else "restored")


@pytest.mark.parametrize("mistake", ["deleted", "log deleted", "renamed over", "copied over"])
@together
async def test_no_move_is_shown_once_the_file_is_not_the_one_in_use(folder, mistake):
    async with open_house(folder) as bot:
        scene, backup = Scene(bot), folder / "backup.db"
        await scene.begin()
        await command(bot, "backup", backup)
        await scene.move()
        await scene.caught_up()
        board, shown = scene.channel.board, scene.channel.board.text
        with bot.frozen():
            click = scene.click_a_move()
            if mistake.endswith("deleted"):
                bot.database.with_suffix(".db-wal" if "log" in mistake else ".db").unlink()
            else:
                put = shutil.move if mistake == "renamed over" else shutil.copyfile
                put(shutil.copyfile(backup, folder / "copy.db"), bot.database)

        assert await bot.exited() == NEEDS_OPERATOR

        assert "did not happen" in click.said
        assert board.text == shown
        remedy = re.search(r"`hobbit-bot restore (\S+)`", bot.log.splitlines()[-1])[1]
        assert (await command(bot, "restore", backup if remedy == "FILE" else remedy))[0] == 0
        await bot.start()
        await scene.caught_up()
        assert scene.table.moves == (0 if mistake == "copied over" else 1)


@together
async def test_a_damaged_or_missing_database_stops_the_start(folder):
    async with open_house(folder) as bot:
        await Scene(bot).begin()
        await bot.terminate()
        whole = bot.database.read_bytes()
        ((page,),) = bot.sql("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
        with bot.database.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"\xff" * 4096)
        assert re.search("is damaged.*hobbit-bot restore", await refusal(bot))
        bot.database.unlink()
        assert "is missing" in await refusal(bot)
        assert not bot.database.exists()
        bot.database.write_bytes(whole)


@together
async def test_a_locked_database_is_waited_for(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        await bot.terminate()
        with closing(sqlite3.connect(bot.database)) as db:
            db.execute("BEGIN IMMEDIATE")
            await bot.start(wait=False)
            await until(lambda: "waiting for another program" in bot.log)
        await until(lambda: bot.discord.gateway.identifies == 2)
        await scene.move()


@together
async def test_the_wrong_backup_and_then_the_right_one_forgets_nobody(folder):
    async with open_house(folder) as bot:
        first, second = Scene(bot), Scene(bot)
        await first.begin()
        await command(bot, "backup", "monday.db")
        await second.begin()
        await command(bot, "backup", "tuesday.db")
        await bot.terminate()
        names, count = bot.sql("SELECT name FROM players"), bot.sql("SELECT commits FROM lineage")
        await command(bot, "restore", "monday.db")
        await bot.start()
        await first.caught_up()
        while bot.sql("SELECT commits FROM lineage") < count:
            await first.move()
        await bot.terminate()
        await command(bot, "restore", "tuesday.db")
        assert bot.sql("SELECT name FROM players") == names


@together
async def test_a_copy_of_the_folder_put_back_over_it_is_a_backup(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        await bot.terminate()
        (saved := folder / "saved").mkdir()
        for file in folder.glob("hobbit.db*"):
            shutil.copy2(file, saved)
        await bot.start()
        await scene.move()
        await bot.terminate()
        shutil.copytree(saved, folder, dirs_exist_ok=True)
        await bot.start()
        assert scene.table.unrated == "restored"


@together
async def test_a_restore_over_a_hand_copy_does_not_claim_to_know_the_erasures(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        await command(bot, "backup", "backup.db")
        await scene.move()
        await bot.terminate()
        shutil.copyfile(folder / "backup.db", bot.database)
        await command(bot, "restore", "backup.db")
        await bot.start()
        assert scene.table.restored == "without_erasures"


@together
async def test_a_restore_keeps_the_log_of_a_database_that_was_moved_away(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        await command(bot, "backup", "backup.db")
        await scene.move()
        await bot.kill()
        log = (folder / "hobbit.db-wal").read_bytes()
        bot.database.rename(folder / "old.db")
        await command(bot, "restore", "backup.db")
        assert [kept.read_bytes() for kept in folder.glob("hobbit.db.replaced-*-wal")] == [log]
