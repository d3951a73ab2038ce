"""Which reader each message is written for."""

from collections.abc import Callable
from typing import Any, cast

import discord
from discord.app_commands import locale_str

from bot.screens.languages import LANGUAGES
from bot.screens.reader import ENGLISH, Reader
from engine.model.match import TableView


def discord_language(interaction: discord.Interaction) -> str:
    """The nearest that the bot has to the user's language in Discord."""
    return LANGUAGES.nearest(interaction.locale.value)


def language_of(interaction: discord.Interaction) -> str:
    """The user's own. The client must have `languages`."""
    chosen = cast(Any, interaction.client).languages.chosen_by(interaction.user.id)
    return LANGUAGES.nearest(chosen or interaction.locale.value)


def reader_of(interaction: discord.Interaction) -> Reader:
    """For the private replies to a command or a click."""
    return LANGUAGES.reader(language_of(interaction))


def reader_at(seen: TableView) -> Reader:
    """For a table's own messages: its viewer's, or the table's when it has no viewer."""
    own = (it.language for it in seen.people.values() if it.user and it.user == seen.viewer)
    return LANGUAGES.reader(next(own, seen.table.language)).at(seen.table)


def command_text(write: Callable[[Reader], str]) -> locale_str:
    """A command's text that is not one literal. A translator calls `write` with its own reader."""
    return locale_str(write(ENGLISH), write=write)
