"""A lobby's buttons and its settings pages."""

from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.controls import terms_in
from bot.screens.languages import LANGUAGES
from bot.screens.lobby.board import FULL, SHORT
from bot.screens.lobby.settings import BUILT_IN, TABLE_LEVEL, settings
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, Visit, number, on_click
from engine.model import lobby
from engine.model.refusals import Reason, RefusalError, StaleError


class Lobby(HobbitCog):
    """Handles what people do before a game starts."""

    @on_click(Action.JOIN, Action.TAKE_UP)
    async def join(self, click: Click) -> None:
        visit, shown = click.visit, terms_in(click.control.tag)
        if click.control.argument or (click.control.tag and not shown):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await visit.act_by_name(lobby.join, shown)
        # Now that they are seated, this click's token can tell them if their DMs are closed.
        await self.bot.publisher.clicked(visit.table_id, click.reply)
        await self.welcome(click.reply, visit.match.table.game)
        await self.bot.threads.add(click.reply.interaction.channel, visit.user)

    @on_click(Action.ACCEPT)
    async def accept(self, click: Click) -> None:
        if (shown := terms_in(click.control.tag)) is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await click.visit.act(lobby.accept, shown)

    @on_click(Action.LEAVE)
    async def leave(self, click: Click) -> None:
        await click.visit.act(lobby.leave)

    @on_click(Action.ADD_AI)
    async def add_ai(self, click: Click) -> None:
        if click.control.argument:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await click.visit.act(lobby.add_ai, click.control.tag)

    @on_click(Action.START)
    async def start(self, click: Click) -> None:
        await click.visit.act(lobby.start, self.bot.tables.shelf)

    @on_click(Action.LENGTH)
    async def choose_length(self, click: Click) -> None:
        length = click.control.argument
        if click.control.tag or length not in (SHORT, FULL):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await click.visit.act(lobby.set_short_form, self.bot.tables.shelf, length == SHORT)

    @on_click(Action.SETTINGS)
    async def open_settings(self, click: Click) -> None:
        await self._show(click.visit, click.control.argument)

    @on_click(Action.SET)
    async def change_setting(self, click: Click) -> None:
        try:
            await self._change(click)
        except StaleError as error:
            if error.reason is Reason.SEAT_CHANGED:
                await self._show(click.visit, "seats")
            raise

    async def _change(self, click: Click) -> None:
        visit, value = click.visit, "".join(click.values[:1])
        page, seat = "options", click.control.tag
        match click.control.argument.split(":"):
            case ["pace"]:
                await visit.act(lobby.set_pace, value)
            case ["variants"]:
                await visit.act(lobby.set_variants, self.bot.tables.shelf, click.values)
            case ["level"]:
                await visit.act(lobby.set_level, value)
            case ["edition"]:
                key = None if value == BUILT_IN else value
                await visit.act(lobby.set_edition, self.bot.tables.shelf, key)
            case ["casual", "0" | "1" as detail]:
                await visit.act(lobby.set_casual, detail == "1")
            case ["language"] if value in LANGUAGES.readers:
                page = "language"
                await visit.act(lobby.set_language, value)
            case ["figure"]:
                page = "figure"
                await visit.act(lobby.choose_figure, number(value))
            case ["seat"]:
                page, seat = "seats", value
                lobby.tagged_seat(visit.match.table, seat)
            case ["ai", *_]:
                page = "seats"
                await visit.act(lobby.set_seat_ai, seat, value)
            case ["start", *_]:
                page = "seats"
                await visit.act(lobby.set_seat_level, seat, None if value == TABLE_LEVEL else value)
            case ["remove", *_]:
                page = "seats"
                await visit.act(lobby.remove, seat)
            case _:
                raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await self._show(visit, page, seat)

    async def _show(self, visit: Visit, page: str, seat: str = "") -> None:
        seen = visit.seen
        lobby.require_open(seen.table)
        if seen.seat is None:
            raise RefusalError(Reason.NOT_JOINED)
        editions = self.bot.tables.house_editions(seen.table.game)
        await visit.reply.in_place(settings(visit.reply.reader, seen, page, editions, seat))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Lobby(bot))
