import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.games.registry import GAMES
from tests.engine.games.test_edition_files import source


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize("game", GAMES)
def test_an_export_is_the_built_in_file_and_passes_the_check(tmp_path, game):
    (path := tmp_path / "ours.toml").write_bytes(run("edition", "export", game).stdout_bytes)
    assert path.read_bytes() == GAMES[game].edition_file.read_bytes()
    result = run("edition", "check", path)
    assert result.exit_code == 0
    assert result.stdout.endswith(f"is a playable edition of {GAMES[game].title}.\n")


def test_an_export_is_utf_8_whatever_the_locale():
    command = [sys.executable, "-m", "bot", "edition", "export", "hobbiton"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "utf-16"})
    assert printed == GAMES["hobbiton"].edition_file.read_bytes()


@pytest.mark.parametrize("command", ["edition check", "simulate hobbiton --edition"])
def test_a_fault_is_one_line_and_exit_code_1(tmp_path, command):
    (path := tmp_path / "ours.toml").write_text(source("hobbiton").replace("paths =", "pths ="))
    result = run(*command.split(), path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"{path}: 'pths' is not a key; did you mean 'paths'?\n"


def test_a_simulation_plays_the_edition_given_and_only_for_its_game(tmp_path):
    few = source("hobbiton", "Few").replace("dwarf = 5\nhobbit = 4", "dwarf = 1\nhobbit = 8")
    (path := tmp_path / "few.toml").write_text(few)
    line = ("simulate", "hobbiton", "--games", 3, "--json")
    plain, house = (json.loads(run(*line, *more).stdout) for more in ((), ("--edition", path)))
    assert house["edition"] == "Few"
    assert house["mean_turns"] != plain["mean_turns"]
    wrong = run("simulate", "quest", "--edition", path)
    assert wrong.exit_code == 1
    assert "game: this is an edition of hobbiton, not of quest" in wrong.stderr
