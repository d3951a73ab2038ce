"""Learning a game and following it: the rules, Help, the private pages and the Log."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.registry import SCREENS
from bot.screens.rules import rules_page, topics
from bot.screens.screen import Action
from bot.screens.table.digest import missed_page
from bot.screens.table.log import events_of, log_page
from bot.screens.table.more import help_page
from bot.screens.table.pages import game_page
from bot.screens.table.position import position_page
from cogs.base import GAME_CHOICES, Click, HobbitCog, number, on_click
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model.play import require_decider
from engine.model.presence import require_playing

_TITLES = {key: topic.title for game in GAMES.values() for key, topic in topics(game).items()}


class Help(HobbitCog):
    """The commands and buttons that explain a game."""

    @app_commands.command(description=locale_str("Read a game's rules, a short page at a time"))
    @app_commands.describe(
        game=locale_str("By default, the one last played here"),
        topic=locale_str("The page to open"),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        topic=[
            app_commands.Choice(name=locale_str(title.english), value=key)
            for key, title in _TITLES.items()
        ],
    )
    async def rules(
        self, interaction: discord.Interaction, game: str | None = None, topic: str | None = None
    ) -> None:
        reply = Reply.to(interaction)
        reply.acknowledge()
        if game is None:
            match = await self.bot.tables.in_channel(interaction.channel_id or 0)
            game = match.table.game_id if match else await self._likely_game(interaction, topic)
        await reply.private(rules_page(reply.reader, GAMES[game], topic, reply.user))

    @on_click(Action.RULES)
    async def turn_to_topic(self, click: Click) -> None:
        game_id, _, topic = click.control.argument.partition(":")
        game, topic = GAMES.get(game_id), "".join(click.values[:1]) or topic
        if game is None or (topic and topic not in topics(game)):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await click.reply.in_place(rules_page(click.reply.reader, game, topic, click.reply.user))

    @on_click(Action.HELP)
    async def help(self, click: Click) -> None:
        require_playing(click.visit.match.table)
        await click.reply.private(help_page(click.reply.reader, click.visit.seen))

    @on_click(Action.POSITION)
    async def position(self, click: Click) -> None:
        require_playing(click.visit.match.table)
        await click.reply.private(position_page(click.reply.reader, click.visit.seen))

    @on_click(Action.PAGE)
    async def page(self, click: Click) -> None:
        seen, (_, _, tag, key) = click.visit.seen, click.control
        require_playing(seen.table)
        if tag:
            require_decider(seen, tag)
        page = game_page(click.reply.reader, seen, key)
        if page is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        # A page opens beside the table or the panel, and then its own buttons turn it.
        is_first = tag or key in SCREENS[seen.table.game_id].pages
        await (click.reply.private if is_first else click.reply.in_place)(page)

    @on_click(Action.LOG)
    async def log(self, click: Click) -> None:
        seen, back = click.visit.seen, number(click.control.argument or "0")
        if seen.view is None:
            raise TurnedDownError(replies.NO_LOG_YET)
        entries = await self.bot.history.entries(seen.table)
        events = events_of(entries, seen.table)
        await click.reply.in_place(log_page(click.reply.reader, events, seen, back))

    @on_click(Action.MISSED)
    async def missed(self, click: Click) -> None:
        seen, reply, argument = click.visit.seen, click.reply, click.control.argument
        if seen.view is None or seen.seat is None:
            raise TurnedDownError(replies.NO_LOG_YET if seen.view is None else replies.NO_SECRETS)
        back = number(argument) if argument else None
        page = missed_page(reply.reader, await self.bot.history.entries(seen.table), seen, back)
        # It opens beside the panel, and then turns in place.
        await (reply.private(page) if back is None else reply.in_place(page))

    async def _likely_game(self, interaction: discord.Interaction, topic: str | None) -> str:
        """The one last played here, unless the topic is another's."""
        latest = await self.bot.history.latest_game(
            interaction.guild_id or 0, interaction.channel_id
        )
        games = (latest or DEFAULT_GAME, *GAMES)
        return next((game for game in games if topic in topics(GAMES[game])), games[0])


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Help(bot))
