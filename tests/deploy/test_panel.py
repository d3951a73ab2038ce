"""One script, run as a hosting panel runs it, against the loopback Discord."""

import shutil

import pytest

from tests.bot.process import CHECKOUT, ending, python
from tests.loopback import BotProcess, Limits, Loopback
from tests.wire.scene import Scene, until

PLAYING = {"HOBBIT_WORKERS": "1", "HOBBIT_PICTURES": "true"}
UNGUARDED = """
import os
import bot.run

print("the script runs", flush=True)
bot.run.point_at(os.environ["HOBBIT_DISCORD_URL"])
bot.create_bot().run(os.environ["DISCORD_TOKEN"])
"""


async def check_that_it_draws_and_moves_the_ai(bot):
    scene = Scene(bot, people=1)
    await scene.party.begin("quest", ai=1)
    await until(lambda: bot.sql("SELECT 1 FROM moves WHERE maker = 'ai'"))
    await until(lambda: scene.channel.board.attachments)
    assert bot.discord.gateway.identifies == 1


async def test_a_script_with_no_main_guard_runs_once_and_plays(tmp_path):
    (tmp_path / "main.py").write_text(UNGUARDED)
    async with (
        Loopback(Limits.off(deadline=60)) as discord,
        BotProcess(discord, tmp_path, **PLAYING) as bot,
    ):
        bot.arguments = ["main.py"]
        await bot.start()
        await check_that_it_draws_and_moves_the_ai(bot)
        assert bot.log.count("the script runs") == 1


@pytest.mark.parametrize("entry", ["deploy/panel.py", "bot.py"])
async def test_the_entry_file_runs_the_upload_with_the_settings_beside_it(upload, entry):
    shutil.copy(CHECKOUT / "deploy/panel.py", upload / entry)
    unset = {"DISCORD_TOKEN": "", "HOBBIT_DATABASE": "", "PYTHONPATH": ""}
    async with (
        Loopback(Limits.off()) as discord,
        BotProcess(discord, upload.parent, **unset) as bot,
    ):
        (upload / ".env").write_text(f"DISCORD_TOKEN={discord.token}\n")
        bot.arguments = [str(upload / entry)]
        await bot.start()
        assert await bot.terminate() == 0
    assert (upload / "hobbit.db").exists()
    assert not (upload / "hobbit.db-wal").exists()


async def test_the_entry_file_alone_asks_for_the_rest(tmp_path):
    shutil.copy(CHECKOUT / "deploy/panel.py", tmp_path)
    async with python(tmp_path, "panel.py") as process:
        code, errors = await ending(process)
    assert code == 1
    assert errors.endswith("upload the whole project.\n")


def test_the_requirements_are_this_folder_at_the_tested_versions():
    file = CHECKOUT / "deploy/requirements.txt"
    pins, project = [line for line in file.read_text().splitlines() if not line.startswith("#")]
    assert (file.parent / pins.removeprefix("-c ")).samefile(CHECKOUT / "constraints.txt")
    assert project == "."  # by name, pip would fetch whatever has that name in a registry
