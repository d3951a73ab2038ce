"""The real process refuses an awkward file in one line, with little memory to do it in."""

import os

import pytest

from bot.settings import LARGEST_ENV_FILE
from engine.games.edition_files import LARGEST_FILE
from engine.records.record import LARGEST_RECORD
from tests.bot.process import ending, python

CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000));"
    "from bot.cli import app; app()"
)
# A file's command, and the exit code with which it refuses.
READERS = {
    ".env": ("backup out.db", 1),
    ".env.txt": ("backup out.db", 1),
    "e.toml": ("edition check e.toml", 1),
    "r.json": ("verify r.json", 3),
}


async def refusal(folder, name):
    command, expected = READERS[name]
    async with python(folder, "-c", CAPPED, *command.split()) as process:
        code, errors = await ending(process)
    assert (code, errors.count("\n")) == (expected, 1), errors
    return errors


@pytest.mark.parametrize(
    ("name", "limit"), [(".env", "10,000"), ("e.toml", "100,000"), ("r.json", "1,000,000")]
)
async def test_an_oversized_file_is_refused(tmp_path, name, limit):
    (tmp_path / name).touch()
    os.truncate(tmp_path / name, 400_000_000)
    assert f"is over {limit} bytes" in await refusal(tmp_path, name)


COSTLIEST = {
    ".env": ('A="' + "x" * (LARGEST_ENV_FILE - 3), "Line 1 of .env"),
    "e.toml": ("".join(f"[{n:04x}{'.a' * 15}]\n" for n in range(LARGEST_FILE // 37)), "'game'"),
    "r.json": ("[" + "[[[[{}]]]]," * (LARGEST_RECORD // 11 - 1) + "0]", "not a game's record"),
}


@pytest.mark.parametrize("name", COSTLIEST)
async def test_so_is_a_costly_one_just_under_the_limit(tmp_path, name):
    text, words = COSTLIEST[name]
    (tmp_path / name).write_text(text)
    assert words in await refusal(tmp_path, name)


async def test_settings_that_notepad_renamed_are_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text("HOBBIT_DATABASE=ours.db\r\n")
    assert "'.env.txt' is not read" in await refusal(tmp_path, ".env.txt")
