"""`hobbit-bot edition`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import GAME_HELP, fail, game_named
from engine.games.edition_files import EditionFileError, read_house_edition
from engine.games.registry import GAMES

edition = typer.Typer(help="Make and check house editions.", no_args_is_help=True)


@edition.command()
def export(game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]) -> None:
    """Print a game's built-in edition, as the start of your own."""
    typer.echo(game_named(game).edition_file.read_bytes(), nl=False)


@edition.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="A TOML file.")],
) -> None:
    """Say whether an edition can be played, or where its fault is."""
    try:
        found = read_house_edition(file)
    except EditionFileError as error:
        fail(error, 1)
    # As bytes, since the locale's encoding may not have the name's letters.
    typer.echo(f'"{found.name}" is a playable edition of {GAMES[found.game].title}.'.encode())
