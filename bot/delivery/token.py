"""An interaction's token: for 15 minutes, a way to edit one message outside the global limit."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

TOKEN_LIFE = timedelta(minutes=14)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_UPDATE_LATER = {"type": discord.InteractionResponseType.deferred_message_update.value}


async def acknowledge_click(click: discord.Interaction) -> None:
    """The request of InteractionResponse.defer, without asking for a reply to parse."""
    route = Route("POST", _CALLBACK, webhook_id=click.id, webhook_token=click.token)
    webhook = click.followup
    await async_context.get().request(
        route, webhook.session, payload=_UPDATE_LATER, proxy=webhook.proxy
    )


@dataclass(slots=True, repr=False)
class Token:
    """Kept in memory only, one for every live message, so it does not hold the interaction."""

    webhook: discord.Webhook
    created_at: datetime
    acknowledged: asyncio.Future[bool]
    follow_up: int | None = None  # else it edits the clicked message, or the command's reply

    @property
    def is_fresh(self) -> bool:
        return discord.utils.utcnow() - self.created_at < TOKEN_LIFE

    async def post(self, **arguments: Any) -> "tuple[int, Token]":
        """A public follow-up to a click, and the token that reaches it."""
        message = await self.webhook.send(**arguments, wait=True)
        return message.id, replace(self, follow_up=message.id)

    async def delete_follow_up(self) -> None:
        assert self.follow_up is not None
        await self.webhook.delete_message(self.follow_up)

    async def edit(self, **arguments: Any) -> None:
        webhook = self.webhook
        if self.follow_up is not None:
            await webhook.edit_message(self.follow_up, **arguments)
            return
        # The request of Interaction.edit_original_response, without building a Message from it.
        with handle_message_parameters(**arguments) as body:
            await async_context.get().edit_original_interaction_response(
                webhook.id,
                webhook.token or "",
                session=webhook.session,
                proxy=webhook.proxy,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )
