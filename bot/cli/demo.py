"""`hobbit-bot demo`."""

from typing import Annotated

import typer

from bot.cli.common import GAME_HELP, fail, game_named
from engine.games.registry import DEFAULT_GAME


def demo(
    game: Annotated[str, typer.Option(help=f"The first lobby's game. {GAME_HELP}")] = DEFAULT_GAME,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port; 0 takes a free one.")
    ] = 0,
) -> None:
    """Play in your browser on a simulated Discord. No token is needed."""
    chosen = game_named(game, "--game")
    try:
        from simcord import SetupError
    except ModuleNotFoundError:
        fail('The demo needs the demo extra: run `pip install ".[demo]"` in the checkout.', 1)
    from bot.demo import run_demo

    try:
        run_demo(chosen.id, port)
    except SetupError as error:
        fail(f"The demo cannot run: {error}", 1)
