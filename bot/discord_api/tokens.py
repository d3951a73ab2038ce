"""An interaction's token: for 15 minutes, a way to edit one message outside the global limit."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Any

import discord

TOKEN_LIFE = timedelta(minutes=14)


class FirstResponse(Enum):
    """What became of the first response to an interaction."""

    ACCEPTED = auto()  # only now does its token work
    LOST = auto()
    TAKEN = auto()  # another process with the bot's token answered first


@dataclass(slots=True, repr=False)
class Token:
    """Edits the clicked message, a command's reply, or one follow-up. It is never stored."""

    interaction: discord.Interaction
    outcome: asyncio.Future[FirstResponse]
    follow_up: int | None = None

    @property
    def seconds_left(self) -> float:
        return (self.interaction.created_at + TOKEN_LIFE - discord.utils.utcnow()).total_seconds()

    @property
    def is_fresh(self) -> bool:
        return self.seconds_left > 0

    async def edit(self, **arguments: Any) -> None:
        if self.follow_up is None:
            await self.interaction.edit_original_response(**arguments)
        else:
            await self.interaction.followup.edit_message(self.follow_up, **arguments)
