"""Which reader each message is written for. English is the only language so far."""

from collections.abc import Callable

import discord
from discord.app_commands import locale_str

from bot.screens.reader import ENGLISH, Reader
from engine.model.match import TableView


def reader_of(interaction: discord.Interaction) -> Reader:
    """For the replies to a command or a click."""
    return ENGLISH


def reader_at(seen: TableView) -> Reader:
    """For a table's own messages: its viewer's, or the channel's when it has no viewer."""
    return ENGLISH.at(seen.table)


def reader_in(guild: int) -> Reader:
    """For a server's public messages that belong to no table."""
    return ENGLISH


def command_text(write: Callable[[Reader], str]) -> locale_str:
    """A command's text that is not one literal. A translator calls `write` with its own reader."""
    return locale_str(write(ENGLISH), write=write)
