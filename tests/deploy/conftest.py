import shutil

import pytest

from tests.bot.process import CHECKOUT


@pytest.fixture
def upload(tmp_path):
    """The project as an operator has it, without a developer's `.env` or database."""
    folder = tmp_path / "hobbit-bot"
    shutil.copytree(CHECKOUT / "deploy", folder / "deploy")
    for name in ("bot", "cogs", "engine", "pyproject.toml"):
        (folder / name).symlink_to(CHECKOUT / name)
    return folder
