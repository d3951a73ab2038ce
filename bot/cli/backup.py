"""`hobbit-bot backup`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail
from engine.storage.backup import back_up
from engine.storage.errors import StorageError


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", readable=False, help="Where to write the copy.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to one checked file. The bot may be running."""
    from bot.settings import SettingsError, load_settings

    try:
        database = load_settings().database
        back_up(database, file, force)
    except (SettingsError, StorageError) as error:
        fail(error, 1)
    typer.echo(os.fsencode(f"Copied {database} to {file}: {file.stat().st_size:,} bytes, checked."))
