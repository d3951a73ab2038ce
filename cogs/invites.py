"""Finding players for a lobby: invitations, a closed table, and the server's role."""

import asyncio

import discord

from bot.client import HobbitBot
from bot.delivery.invites import appeal_slot, invite_slot
from bot.discord_api.server_check import role_to_ping
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.lobby import invites as screens
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, Visit, identifier, on_click, visitor
from engine.model import invites, lobby
from engine.model.table import Appeal
from engine.storage.messages import Life


class Invites(HobbitCog):
    """Handles the host's Invite page, and a guest's Decline. Join is the lobby's own."""

    @on_click(Action.INVITE)
    async def open_page(self, click: Click) -> None:
        invites.require_host(click.visit.seen)
        await self._show(click.visit)

    @on_click(Action.SEND_INVITES)
    async def send(self, click: Click) -> None:
        visit, reader, table = click.visit, click.reply.reader, click.visit.match.table
        users = [*dict.fromkeys(map(identifier, click.values))]
        if not 1 <= len(users) <= invites.AT_ONCE:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        invites.require_host(visit.seen)
        found = await asyncio.gather(
            *(self.bot.members.as_guest(table.guild, table.channel, user) for user in users)
        )
        outcomes: dict[int, str] = dict(zip(users, found, strict=True))
        reachable = [user for user in users if outcomes[user] == "open"]
        sent = await self.bot.invites.send(table, visit.user, reachable)
        outcomes |= sent.outcomes
        is_posting = "asked" in outcomes.values()
        trouble = await self._trouble_with(visit, invite_slot(sent.batch)) if is_posting else []
        if trouble:
            outcomes = {user: it for user, it in outcomes.items() if it != "asked"}
        await self._show(visit, *trouble, *screens.outcome_lines(reader, outcomes))

    @on_click(Action.RESTRICT)
    async def restrict(self, click: Click) -> None:
        if click.control.argument not in ("0", "1"):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await click.visit.act(invites.set_by_invitation, click.control.argument == "1")
        await self._show(click.visit)

    @on_click(Action.APPEAL)
    async def appeal(self, click: Click) -> None:
        visit, reader = click.visit, click.reply.reader
        invites.require_host(visit.seen)
        if (role := await self._role(visit)) is None:
            await self._show(visit, reader.text(screens.NO_ROLE))
            return
        made = await self.bot.invites.appeal(visit.match.table, visit.user, role.id)
        if isinstance(made, Appeal):
            news = await self._trouble_with(visit, appeal_slot(made))
        else:
            news = [screens.too_soon(reader, made)]
        await self._show(visit, *news or [reader.text(screens.APPEAL_SENT)])

    @on_click(Action.DECLINE)
    async def decline(self, click: Click) -> None:
        reply = click.reply
        sender = await self.bot.invites.decline(click.visit.table_id, visitor(reply.interaction))
        await reply.private(screens.declined(reply.reader, reply.user, sender))

    @on_click(Action.LIFT_DECLINE)
    async def lift_decline(self, click: Click) -> None:
        reply = click.reply
        await self.bot.invites.lift_decline(reply.user, identifier(click.control.argument))
        await reply.in_place(replies.plain(reply.reader, screens.DECLINE_LIFTED, reply.user))

    async def _role(self, visit: Visit) -> discord.Role | None:
        interaction, table = visit.reply.interaction, visit.match.table
        if interaction.channel_id != table.channel:
            return None
        return role_to_ping(interaction, (await self.bot.servers.settings(table.guild)).role)

    async def _trouble_with(self, visit: Visit, slot: str) -> list[str]:
        life = await self.bot.publisher.life_of_call(visit.table_id, slot)
        if life is Life.LIVE:
            return []
        return [visit.reply.reader.text(screens.REFUSED if life else screens.DELAYED)]

    async def _show(self, visit: Visit, *news: str) -> None:
        visit.match = await self.bot.tables.get(visit.table_id)
        lobby.require_open(visit.match.table)
        users, role = await self.bot.invites.guests_at(visit.match.table), await self._role(visit)
        name = role.name if role else None
        page = screens.invite_page(visit.reply.reader, visit.seen, users, name, news)
        await visit.reply.in_place(page)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Invites(bot))
