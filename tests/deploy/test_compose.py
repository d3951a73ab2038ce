"""Which volume a clone gets. `config` only reads the files, so it needs no Docker engine."""

import json
import os
import shutil
import subprocess

import pytest

from tests.bot.process import CHECKOUT


@pytest.fixture(scope="module")
def compose():
    for command in (["docker-compose"], ["docker", "compose"]):
        if shutil.which(command[0]):
            found = subprocess.run([*command, "version"], capture_output=True)
            if found.returncode == 0:
                return command
    pytest.skip("Docker Compose is not installed")


def config(compose, folder, settings):
    shutil.copy(CHECKOUT / "compose.yaml", folder)
    (folder / ".env").write_text(settings)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("COMPOSE_", "BOT_"))}
    command = [*compose, "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env=inherited, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["hobbit-bot", "second"])
def test_the_volume_follows_the_operators_name_and_not_the_folders(compose, tmp_path, name):
    result = config(compose, tmp_path, f"BOT_INSTANCE={name}\n")
    assert json.loads(result.stdout)["volumes"]["data"]["name"] == f"{name}_data"


def test_an_upgrade_with_no_name_is_refused_with_the_line_that_keeps_its_games(compose, tmp_path):
    result = config(compose, tmp_path, "HOBBIT_WORKERS=1\n")
    assert result.returncode != 0
    assert "BOT_INSTANCE=hobbit-bot" in result.stderr


def test_the_name_has_no_default():
    """This one runs without Compose too."""
    assert "\nname: >-\n  ${BOT_INSTANCE:?" in (CHECKOUT / "compose.yaml").read_text()
