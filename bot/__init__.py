"""The process: command line, settings, client, screens and delivery."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import HobbitBot
    from bot.settings import Settings

__all__ = ["create_bot"]


def create_bot(settings: "Settings | None" = None) -> "HobbitBot":
    """The configured, unconnected client. With no settings, they come from the environment."""
    # Imported here, so that workers and `simulate` never load discord.py.
    from bot.client import HobbitBot
    from bot.settings import load_settings

    return HobbitBot(settings or load_settings())
