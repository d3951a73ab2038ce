import re

from typer.testing import CliRunner

from bot.cli import app
from tests.bot.process import ending, python


def test_the_version_is_printed():
    assert re.fullmatch(r"hobbit-bot \d+\.\d+\.\d+\n", CliRunner().invoke(app, "--version").stdout)


async def without(module, folder, *arguments):
    script = f"import sys; sys.modules[{module!r}] = None; from bot.cli import app; app()"
    async with python(folder, "-c", script, *arguments) as process:
        return await ending(process)


async def test_simulating_never_imports_discord(tmp_path):
    code, errors = await without("discord", tmp_path, "simulate", "hobbiton", "--games", "1")
    assert code == 0, errors


async def test_the_demo_names_its_missing_extra(tmp_path):
    code, errors = await without("simcord", tmp_path, "demo")
    (line,) = errors.splitlines()
    assert code == 1
    assert ".[demo]" in line
