"""`/hobbit setup`: a server's channels, defaults, role and language."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot, invite_link
from bot.discord_api.payload import CHANNEL_TYPES
from bot.discord_api.replies import Reply
from bot.discord_api.server_check import faults_of
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens import setup as screens
from bot.screens.language_menu import AUTOMATIC
from bot.screens.languages import LANGUAGES
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, guild_of, identifier, on_click
from engine.games.registry import GAMES
from engine.model.server_settings import ServerSettings
from engine.model.table import PACES


class ServerSetup(HobbitCog):
    """The page on which a server's managers change its settings."""

    @app_commands.command(
        name="setup",
        description=locale_str(
            "Choose this server's channels, defaults, role and language (Manage Server)"
        ),
    )
    async def open_page(self, interaction: discord.Interaction) -> None:
        guild, reply = self._managed_guild(interaction), Reply.to(interaction)
        await reply.claim()
        await self._show(reply, guild, await self.bot.servers.settings(guild.id))

    @on_click(Action.SET_UP)
    async def change(self, click: Click) -> None:
        guild = self._managed_guild(click.reply.interaction)
        if click.control.argument == "tidy":
            changes = _without_deleted(guild, await self.bot.servers.settings(guild.id))
        elif click.control.argument == "language":
            changes = {"language": _language(click.values)}
        else:
            changes = _changes(guild, click.control.argument, [*map(identifier, click.values)])
        await self._show(click.reply, guild, await self.bot.servers.change(guild.id, **changes))

    def _managed_guild(self, interaction: discord.Interaction) -> discord.Guild:
        """Asked at every click, since a page outlasts its reader's permission."""
        guild = self.bot.get_guild(guild_of(interaction))
        if not interaction.permissions.manage_guild:
            raise TurnedDownError(screens.MAY_NOT_SET_UP)
        if guild is None and self.bot.is_ready():
            raise TurnedDownError(replies.not_a_member(invite_link(interaction.application_id)))
        if guild is None or guild.unavailable:  # everything would look deleted
            raise TurnedDownError(screens.SERVER_UNSEEN)
        return guild

    async def _show(self, reply: Reply, guild: discord.Guild, settings: ServerSettings) -> None:
        faults = faults_of(guild, settings)
        await reply.in_place(screens.setup_page(reply.reader, reply.user, settings, faults))


def _changes(guild: discord.Guild, argument: str, ids: list[int]) -> dict[str, Any]:
    only = ids[0] if ids else None
    match argument.split(":"):
        case ["game", game] if game in GAMES:
            return {"game": game}
        case ["pace", pace] if pace in ("", *PACES):
            return {"pace": pace or None}
        case ["channels"] if len(ids) <= screens.MOST_CHANNELS:
            _require_channels(guild, ids, "places to play")
            return {"channels": tuple(dict.fromkeys(ids))}
        case ["announcements"] if len(ids) <= 1:
            _require_channels(guild, ids, "text channels")
            return {"announcements": only}
        case ["role"] if len(ids) <= 1:
            if only == guild.default_role.id:
                raise TurnedDownError(screens.NEVER_EVERYONE)
            if only is not None and guild.get_role(only) is None:
                raise TurnedDownError(screens.NOT_THERE)
            return {"role": only}
    raise TurnedDownError(replies.UNKNOWN_CONTROL)


def _language(values: list[str]) -> str | None:
    if len(values) != 1 or values[0] not in (AUTOMATIC, *LANGUAGES.readers):
        raise TurnedDownError(replies.UNKNOWN_CONTROL)
    return None if values[0] == AUTOMATIC else values[0]


def _require_channels(guild: discord.Guild, ids: list[int], kind: str) -> None:
    for channel in map(guild.get_channel, ids):
        if channel is None or channel.type not in CHANNEL_TYPES[kind]:
            raise TurnedDownError(screens.NOT_THERE)


def _without_deleted(guild: discord.Guild, settings: ServerSettings) -> dict[str, Any]:
    deleted = faults_of(guild, settings).deleted
    changes: dict[str, Any] = {
        name: None for name in ("announcements", "role") if getattr(settings, name) in deleted
    }
    return changes | {"channels": tuple(it for it in settings.channels if it not in deleted)}


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(ServerSetup(bot))
