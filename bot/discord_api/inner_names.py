"""What discord.py 2.7 has no public form for. Try each of these when its version changes."""

from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

REQUEST_TIMEOUT = 10


def time_out_requests(client: discord.Client) -> None:
    """Call it after login. discord.py would wait five minutes for a reply that never comes.

    A timeout around the call will not do: cancelled while it waits for a rate limit, discord.py
    can leave that limit shut for good, and with it a route that every table shares.
    """
    if session := client.http._HTTPClient__session:  # type: ignore[attr-defined]  # none on SimCord
        session._timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT)


def point_at(stand_in: str) -> None:
    """Send all of this process's Discord traffic to another address."""
    url = URL(stand_in)
    Route.BASE = str(url / "api/v10")
    scheme = "wss" if url.scheme == "https" else "ws"
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme(scheme) / "gateway"


async def registered_commands(client: discord.Client, application: int) -> list[Any]:
    """`fetch_commands` leaves out the translations, and the fields of an Entry Point command."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=application)
    commands: list[Any] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


async def register_commands(client: discord.Client, application: int, commands: list[Any]) -> None:
    """`CommandTree.sync` cannot keep an Entry Point command, and Discord refuses to lose one."""
    await client.http.bulk_upsert_global_commands(application, commands)


async def identify(client: discord.Client, token: str) -> tuple[Any, Any]:
    """The bot's user and application. `login` would go on to open and migrate the database."""
    return await client.http.static_login(token), await client.http.application_info()
