"""A lobby's buttons and its settings pages."""

from bot.client import HobbitBot
from bot.screens.screen import Action
from bot.screens.table.settings import BUILT_IN, TABLE_LEVEL, settings
from cogs.base import UNKNOWN_CONTROL, Click, HobbitCog, Visit, number, on_click, visitor
from engine.tables import lobby
from engine.tables.model import RefusalError, StaleError


class Lobby(HobbitCog):
    @on_click(Action.JOIN)
    async def join(self, click: Click) -> None:
        visit = click.visit
        await self.bot.tables.join(visit.match.table.id, visitor(click.reply.interaction))
        # Now that they are seated, this click's token can tell them if their DMs are closed.
        await visit.display.clicked(click.reply)

    @on_click(Action.LEAVE)
    async def leave(self, click: Click) -> None:
        await click.visit.act(lobby.leave)

    @on_click(Action.ADD_AI)
    async def add_ai(self, click: Click) -> None:
        if click.control.argument:
            raise RefusalError(UNKNOWN_CONTROL)
        await click.visit.act(lobby.add_ai, click.control.tag)

    @on_click(Action.START)
    async def start(self, click: Click) -> None:
        await click.visit.act(lobby.start, self.bot.tables.shelf)

    @on_click(Action.SETTINGS)
    async def open_settings(self, click: Click) -> None:
        await self._show(click.visit, click.control.argument)

    @on_click(Action.SET)
    async def change_setting(self, click: Click) -> None:
        visit, value = click.visit, "".join(click.values[:1])
        page, figure = "options", None
        match click.control.argument.split(":"):
            case ["pace"]:
                await visit.act(lobby.set_pace, value)
            case ["variants"]:
                await visit.act(lobby.set_variants, click.values)
            case ["level"]:
                await visit.act(lobby.set_level, value)
            case ["edition"]:
                key = None if value == BUILT_IN else value
                await visit.act(lobby.set_edition, self.bot.tables.shelf, key)
            case ["casual", "0" | "1" as detail]:
                await visit.act(lobby.set_casual, detail == "1")
            case ["figure"]:
                page = "figure"
                await visit.act(lobby.choose_figure, number(value))
            case ["seat"]:
                page, figure = "seats", number(value)
            case ["ai", detail]:
                page, figure = "seats", number(detail)
                await visit.act(lobby.set_seat_ai, figure, value)
            case ["start", detail]:
                page, figure = "seats", number(detail)
                await visit.act(
                    lobby.set_seat_level, figure, None if value == TABLE_LEVEL else value
                )
            case ["remove", detail]:
                page = "seats"
                await visit.act(lobby.remove, number(detail))
            case _:
                raise RefusalError(UNKNOWN_CONTROL)
        await self._show(visit, page, figure)

    async def _show(self, visit: Visit, page: str, figure: int | None = None) -> None:
        sight = visit.sight
        if sight.table.status != "lobby":
            raise StaleError("The lobby has closed, so its settings are fixed.")
        if sight.seat is None:
            raise RefusalError("Settings are for the players. Press **Join** first.")
        house = self.bot.tables.shelf.house(sight.table.game)
        editions = {key: edition.name for key, edition in house.items()}
        await visit.reply.in_place(settings(sight, page, editions, figure))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Lobby(bot))
