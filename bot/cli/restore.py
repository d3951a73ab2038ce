"""`hobbit-bot restore`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail
from engine.storage import restore as storage
from engine.storage.copies import KEPT_DAYS
from engine.storage.errors import StorageError


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="The backup.")],
    latest: Annotated[
        bool,
        typer.Option(
            "--latest", help="The bot has not run since this backup, so games stay rated."
        ),
    ] = False,
) -> None:
    """Put a backup in the place of the database. Stop the bot first."""
    from bot.run import CannotRunError, sole_use_of
    from bot.settings import SettingsError, load_settings

    try:
        database = load_settings().database.resolve()
        with sole_use_of(database, remedy="stop it first"):
            restored = storage.restore(database, file, latest)
    except (SettingsError, CannotRunError, StorageError) as error:
        fail(error, 1)
    lines = [f"Restored {database} from {file}."]
    if restored.replaced:
        lines.append(f"The old database is now {restored.replaced}, for {KEPT_DAYS} days.")
    if restored.has_erasures:
        lines.append("Whoever was forgotten since the backup stays forgotten.")
    else:
        lines.append(
            "No later state of this database could be read, so anyone who was forgotten since "
            "the backup must ask again."
        )
    lines.append("Start the bot. Any game that may have been played further goes on unrated.")
    typer.echo(os.fsencode("\n".join(lines)))
