"""Starts each game on SimCord with the installed package, and plays a turn in German.

That takes its cogs, editions, migrations and languages.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

import bot
from bot.screens.controls import Control
from bot.screens.languages import LANGUAGES
from bot.screens.screen import Action
from bot.settings import Settings
from engine.games.registry import GAMES


def labels(message):
    return [getattr(item, "label", None) for row in message.components for item in row.children]


def showing(channel, label):
    return [message for message in channel.history() if label in labels(message)]


def control(channel, action):
    """The newest message with an enabled button for this action, and that button."""
    offered = [
        (message, item)
        for message in channel.history()
        for row in message.components
        for item in row.children
        if item.custom_id and not item.disabled and Control.parse(item.custom_id).action is action
    ]
    return offered[-1]


async def play_a_turn_in_german(env, channel, host, guest):
    german = LANGUAGES.readers["de"]
    await env.settle()
    await host.slash(channel, "hobbit preferences", language="de")
    await host.slash(channel, "hobbit start", game="hobbiton")
    for player, action in ((guest, Action.JOIN), (host, Action.START)):
        lobby, button = control(channel, action)
        await player.click(lobby, custom_id=button.custom_id)
    match = await env.bot.tables.in_channel(channel.id)
    first = match.table.waiting
    mover = host if match.user_at(first[0]) == host.id else guest
    while match.table.waiting == first:
        board, button = control(channel, Action.MOVE)
        await mover.click(board, custom_id=button.custom_id)
        before, match = match, await env.bot.tables.in_channel(channel.id)
        assert match.table.moves > before.table.moves, env.transcript()
    board, button = control(channel, Action.HELP)
    assert button.label == german.text("Help") != "Help", env.transcript()
    print(f"a turn was played in German:\n{board.content}")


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
            await play_a_turn_in_german(env, guild.create_text_channel("deutsch"), host, guest)
        finally:
            await client.close()


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(sys.prefix), f"Not installed: {bot.__file__}"
    with TemporaryDirectory() as folder:
        asyncio.run(start_every_game(Path(folder) / "hobbit.db"))
