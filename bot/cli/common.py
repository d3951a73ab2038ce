"""What the subcommands share: checking a name, and stopping with a sentence."""

from collections.abc import Collection
from typing import NoReturn

import typer

from engine.games.game import Game
from engine.games.registry import GAMES

GAME_HELP = f"One of: {', '.join(GAMES)}."


def fail(reason: object, code: int) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(code)


def one_of(given: str, known: Collection[str], parameter: str) -> str:
    name = given.strip().lower()
    if name not in known:
        raise typer.BadParameter(
            f"{given!r} is not one of {', '.join(known)}.", param_hint=parameter
        )
    return name


def game_named(name: str, parameter: str = "GAME") -> Game:
    return GAMES[one_of(name, GAMES, parameter)]
