"""`/hobbit practice`: a private game against the AI, with no lobby."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.private.practice_options import GAME, changed, choice_in, offer_in, options_page
from bot.screens.screen import Action
from cogs.base import GAME_CHOICES, Click, HobbitCog, guild_of, on_click
from engine.games.chance import new_seed
from engine.games.registry import GAMES
from engine.model.beginning import Plan
from engine.model.practice import PracticeChoice, would_be_lost
from engine.model.table import Table, new_tag

# Translators: how well the AI plays.
LEVEL_CHOICES = [
    app_commands.Choice(name=locale_str("easy"), value="easy"),
    app_commands.Choice(name=locale_str("normal"), value="normal"),
    app_commands.Choice(name=locale_str("hard"), value="hard"),
]


class Practice(HobbitCog):
    """Handles each way into a practice game."""

    @app_commands.command(description=locale_str("Play the AI now, at a table that only you see"))
    @app_commands.describe(
        game=locale_str("By default, the one that you last practised"),
        level=locale_str("How well the AI plays; by default, as last time"),
    )
    @app_commands.choices(game=GAME_CHOICES, level=LEVEL_CHOICES)
    async def practice(
        self, interaction: discord.Interaction, game: str | None = None, level: str | None = None
    ) -> None:
        reply = Reply.to(interaction)
        await reply.claim()
        await self._play(reply, await self._choice(reply, game or "", level or ""))

    @on_click(Action.PRACTICE)
    async def take_offer(self, click: Click) -> None:
        if (offer := offer_in(click.control.argument)) is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        # An ending stays where it is, and a page that belongs to no table gives way.
        choice = await self._choice(click.reply, *offer)
        await self._play(click.reply, choice, in_place=not click.control.table)

    @on_click(Action.PRACTISE_AS)
    async def start_as_chosen(self, click: Click) -> None:
        if (choice := choice_in(click.control.argument)) is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await self._play(click.reply, choice, in_place=True, ends=click.control.tag)

    @on_click(Action.PRACTICE_OPTIONS)
    async def options(self, click: Click) -> None:
        reply, (_, _, menu, argument) = click.reply, click.control
        choice = choice_in(argument) if argument else await self._choice(reply)
        if menu == GAME:
            game_id = "".join(click.values)
            choice = await self._choice(reply, game_id) if game_id in GAMES else None
        elif choice and menu:
            choice = changed(choice, menu, click.values)
        if choice is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        page = options_page(reply.reader, choice, await self._open_table(reply), reply.user)
        await (reply.in_place if menu else reply.private)(page)

    async def _play(
        self, reply: Reply, choice: PracticeChoice, in_place: bool = False, ends: str = ""
    ) -> None:
        """A game in which they have moved is ended only if it is `ends`, which they agreed to."""
        table = await self._open_table(reply)
        if table and table.id != ends and would_be_lost(table, choice):
            page = options_page(reply.reader, choice, table, reply.user)
            await (reply.in_place if in_place else reply.private)(page)
            return

        def keeps(table: Table) -> bool:
            is_wanted = PracticeChoice.of(table) == choice or would_be_lost(table, choice)
            return is_wanted and table.id != ends

        plan = Plan(new_tag(), GAMES[choice.game_id], new_seed(), choice.options, "practice")
        await self.open_private(reply, plan, [choice.level] * choice.opponents, keeps, in_place)

    async def _choice(self, reply: Reply, game_id: str = "", level: str = "") -> PracticeChoice:
        guild = guild_of(reply.interaction)
        return await self.bot.practice.choice(guild, reply.user, game_id, level)

    async def _open_table(self, reply: Reply) -> Table | None:
        guild = guild_of(reply.interaction)
        match = await self.bot.private_tables.find(guild, reply.user, "practice")
        return match.table if match else None


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Practice(bot))
