"""Starts each game on SimCord with the installed package: its cogs, editions and migrations."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

import bot
from bot.settings import Settings
from engine.games.registry import GAMES


def labels(message):
    return [getattr(item, "label", None) for row in message.components for item in row.children]


def showing(channel, label):
    return [message for message in channel.history() if label in labels(message)]


async def start_every_game(database):
    client = bot.create_bot(Settings(database=database))
    # SimCord waits out every timer within this limit, so it stays under the first reminder.
    async with simcord.run(client, shard_count=1, settle_timeout=10) as env:
        try:
            guild = env.create_guild()
            host, guest = (guild.add_member(env.create_user(name)) for name in ("Frodo", "Sam"))
            for game in GAMES:
                channel = guild.create_text_channel(game)
                await env.settle()
                await host.slash(channel, "hobbit start", game=game)
                for player, label in ((guest, "Join"), (host, "Start")):
                    (lobby,) = showing(channel, label)
                    await player.click(lobby, label=label)
                assert showing(channel, "Help"), env.transcript()
                assert not showing(channel, "Start"), env.transcript()
                print(f"{game} started")
        finally:
            await client.close()


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(sys.prefix), f"Not installed: {bot.__file__}"
    with TemporaryDirectory() as folder:
        asyncio.run(start_every_game(Path(folder) / "hobbit.db"))
