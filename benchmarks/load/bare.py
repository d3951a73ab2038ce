"""The yardstick: a discord.py bot that answers each click in one request, with a prepared reply."""

import json
import os
import sys
from io import BytesIO
from pathlib import Path

import discord

from bot.discord_api.inner_names import point_at

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
answers = []


@client.event
async def on_interaction(interaction):
    text, size = answers[int(interaction.data["custom_id"])]
    picture = {"attachments": [discord.File(BytesIO(bytes(size)), "table.jpg")]} if size else {}
    await interaction.response.edit_message(content=text, **picture)


if __name__ == "__main__":
    answers += json.loads(Path(sys.argv[1]).read_text())
    point_at(os.environ["HOBBIT_DISCORD_URL"])
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
