"""`/hobbit tournament`, and the buttons of its entrants and its organisers."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot, invite_link
from bot.discord_api.members import channel_of
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.readers import command_text
from bot.screens import replies
from bot.screens.screen import Action
from bot.screens.tournament import pages, words
from bot.screens.tournament.words import Verb
from cogs.base import GAME_CHOICES, Click, HobbitCog, about_to_sit, guild_of, number, on_click
from engine.games.chance import new_seed
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model.refusals import Reason, RefusalError
from engine.model.schedule import HOUR, MINUTE
from engine.model.tournament import sign_up
from engine.model.tournament.state import TournamentView
from engine.services.tournaments import Operation

_NEEDED = (
    "view_channel",
    "send_messages",
    "embed_links",
    "attach_files",
    "create_public_threads",
    "send_messages_in_threads",
)


class Tournament(HobbitCog):
    """Whoever has Manage Events or Manage Server is an organiser, so none is stored."""

    @app_commands.command(
        description=locale_str("Open a tournament for 4 to 32 people, or find this server's")
    )
    @app_commands.describe(
        game=command_text(replies.genres),
        in_hours=locale_str("Start this many hours from now, with those who check in"),
        in_minutes=locale_str("Start this many minutes from now, added to any hours"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def tournament(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        in_hours: app_commands.Range[int, 0, 720] = 0,
        in_minutes: app_commands.Range[int, 0, 600] = 0,
    ) -> None:
        reply, guild = Reply.to(interaction), guild_of(interaction)
        service, publisher = self.bot.tournaments, self.bot.tournament_publisher
        await reply.claim()
        if key := await service.open_in(guild):
            url = (await publisher.show(key)).url
            if await service.open_in(guild):  # unless its channel has turned out to be gone
                may = _is_organiser(interaction)
                await reply.private(pages.already_open(reply.reader, key, reply.user, url, may))
                return
        channel = self._require_permissions(interaction)
        await self.require_game_channel(interaction)
        settings = await self.bot.servers.settings(guild)
        chosen = GAMES.get(game or settings.game or "", GAMES[DEFAULT_GAME])
        delay = in_hours * HOUR + in_minutes * MINUTE
        language = reply.public_language = await self.public_language(interaction)
        seen = await service.open(
            channel_of(guild, channel), chosen, settings.pace, delay, language
        )
        failure = (await publisher.show(seen.tournament.id)).failure
        if failure and not failure.is_passing:
            await service.channel_gone(seen.tournament.id)
            raise TurnedDownError(replies.POST_REFUSED)
        await reply.say(words.DELAYED if failure else words.OPENED)

    @on_click(Action.TOURNAMENT)
    async def take_part(self, click: Click) -> None:
        reply, service, seen = click.reply, self.bot.tournaments, await self._find(click)
        key = seen.tournament.id
        match click.control.argument:
            case Verb.JOIN if reply.interaction.channel_id == seen.tournament.channel:
                await self._join(reply, key)
            case Verb.LEAVE if seen.tournament.is_signing_up:
                await service.act(key, partial(sign_up.leave, player=seen.player_of(reply.user)))
            case Verb.LEAVE | Verb.ASK_TO_WITHDRAW:
                sign_up.require_entrant(seen.tournament, seen.player_of(reply.user))
                await reply.private(pages.confirm_withdrawing(reply.reader, seen, reply.user))
            case Verb.WITHDRAW:
                await service.withdraw(key, reply.user)
                await reply.in_place(replies.plain(reply.reader, words.WITHDRAWN, reply.user))
            case Verb.RULES:
                await reply.private(pages.rules(reply.reader, seen.tournament.language, reply.user))
            case Verb.STANDINGS:
                url = await self.bot.tournament_publisher.url_of(key)
                await reply.private(pages.standings(reply.reader, seen, reply.user, url))
            case _:
                raise TurnedDownError(replies.UNKNOWN_CONTROL)

    @on_click(Action.ORGANISE)
    async def organise(self, click: Click) -> None:
        reply, service, seen = click.reply, self.bot.tournaments, await self._find(click)
        if not _is_organiser(reply.interaction):
            raise TurnedDownError(words.ONLY_ORGANISERS)
        reader, user, tournament = reply.reader, reply.user, seen.tournament
        sign_up.require_open(tournament)
        match click.control.argument.split(":"):
            case [Verb.START]:
                await service.act(tournament.id, partial(sign_up.start, lot=new_seed()))
                return
            case [Verb.ORGANISE]:
                page = pages.organise(reader, tournament, user)
            case [Verb.ENTRANTS]:
                page = pages.entrants(reader, seen, user)
            case [Verb.CHOOSE, _]:
                player = _entrant(seen, "".join(click.values[:1]))
                page = pages.confirm_removing(reader, seen, user, player)
            case [Verb.REPOST]:
                shown = await self.bot.tournament_publisher.show(tournament.id, at_the_bottom=True)
                news = replies.POST_REFUSED if shown.failure else words.REPOSTED
                page = replies.plain(reader, news, user)
            case [Verb.ASK_TO_CANCEL]:
                page = pages.confirm_cancelling(reader, tournament, user)
            case [Verb.CANCEL]:
                cancel = partial(sign_up.cancel, why="organiser", now=service.now)
                await service.act(tournament.id, cancel)
                page = replies.plain(reader, words.CANCELLED, user)
            case _:
                seen = await service.act(tournament.id, self._change(click, seen))
                page = pages.organise(reader, seen.tournament, user)
        await reply.in_place(page)

    def _change(self, click: Click, seen: TournamentView) -> Operation:
        value, now = "".join(click.values[:1]), self.bot.tournaments.now
        match click.control.argument.split(":"):
            case [Verb.PACE]:
                return partial(sign_up.set_pace, pace=value, now=now)
            case [Verb.VARIANTS]:
                return partial(sign_up.set_variants, chosen=click.values)
            case [Verb.ROUNDS]:
                return partial(sign_up.set_length, rounds=number(value))
            case [Verb.DELAY] if (delay := number(value)) in pages.DELAYS:
                return partial(sign_up.set_start, starts_at=now + delay if delay else None, now=now)
            case [Verb.REMOVE, player]:
                return partial(sign_up.remove, player=_entrant(seen, player))
        raise TurnedDownError(replies.UNKNOWN_CONTROL)

    async def _join(self, reply: Reply, key: str) -> None:
        seen = await self.bot.tournaments.join(key, await about_to_sit(self.bot, reply.interaction))
        news = None
        if not seen.people[seen.player_of(reply.user) or 0].pings:
            news = replies.plain(reply.reader, words.PINGS_ARE_OFF, reply.user)
        elif seen.tournament.stage == "check_in":
            news = replies.plain(reply.reader, words.CHECKED_IN, reply.user)
        await self.welcome(reply, seen.tournament.game, news)

    async def _find(self, click: Click) -> TournamentView:
        seen = await self.bot.tournaments.get(click.control.tag)
        if seen.tournament.guild != click.reply.interaction.guild_id:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        click.reply.public_language = seen.tournament.language
        await self.bot.tournament_publisher.clicked(seen.tournament.id, click.reply)
        return seen

    def _require_permissions(self, interaction: discord.Interaction) -> discord.TextChannel:
        if not _is_organiser(interaction):
            raise TurnedDownError(words.NONE_OPEN)
        if self.bot.is_ready() and self.bot.get_guild(guild_of(interaction)) is None:
            raise TurnedDownError(replies.not_a_member(invite_link(interaction.application_id)))
        channel = interaction.channel
        # An announcement channel has another kind of thread.
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            raise TurnedDownError(words.NEEDS_A_CHANNEL)
        if missing := [name for name in _NEEDED if not getattr(interaction.app_permissions, name)]:
            raise TurnedDownError(replies.lacks_permissions(missing))
        if not interaction.permissions.send_messages:
            raise TurnedDownError(replies.MAY_NOT_POST)
        return channel


def _is_organiser(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_events or interaction.permissions.manage_guild


def _entrant(seen: TournamentView, text: str) -> int:
    for player in seen.tournament.remaining:
        if str(player) == text:
            return player
    raise RefusalError(Reason.ALREADY_OUT)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Tournament(bot))
