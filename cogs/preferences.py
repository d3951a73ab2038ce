"""How someone wants to be reached, and in which language."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.readers import language_of, reader_of
from bot.screens import replies
from bot.screens.language_menu import AUTOMATIC, own_language
from bot.screens.languages import LANGUAGES
from bot.screens.screen import Screen
from cogs.base import HobbitCog, guild_of

_LANGUAGES = [
    # Translators: a choice of language, which follows the user's setting in Discord.
    app_commands.Choice(name=locale_str("As in Discord"), value=AUTOMATIC),
    *(app_commands.Choice(name=LANGUAGES.name(code), value=code) for code in LANGUAGES.readers),
]


class Preferences(HobbitCog):
    """The command that sets someone's preferences."""

    @app_commands.command(
        description=locale_str(
            "Choose your language, and turn DMs, pings and invitations on or off"
        )
    )
    @app_commands.describe(
        dms=locale_str("Send my cards, and my slow games, by DM"),
        pings=locale_str("Ping me for my move, and when I am away, a game ends or a rematch opens"),
    )
    @app_commands.describe(invitations=locale_str("Ping me when someone invites me to a game"))
    @app_commands.describe(language=locale_str("For your private replies, panels and DMs"))
    @app_commands.choices(language=_LANGUAGES)
    async def preferences(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        pings: bool | None = None,
        invitations: bool | None = None,
        language: str | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        await reply.claim()
        dms, pings = await self.bot.preferences.change(
            guild_of(interaction), reply.user, dms, pings
        )
        invitations = await self.bot.invites.change_preference(
            guild_of(interaction), reply.user, invitations
        )
        if language:
            chosen = None if language == AUTOMATIC else LANGUAGES.nearest(language)
            await self.bot.languages.choose(guild_of(interaction), reply.user, chosen)
            reply.reader = reader_of(interaction)
        is_chosen = self.bot.languages.chosen_by(reply.user) is not None
        lines = (
            own_language(language_of(interaction), is_chosen),
            replies.preferences(dms, pings, invitations),
        )
        await reply.private(Screen("\n".join(map(reply.reader.text, lines)), reply.user))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Preferences(bot))
