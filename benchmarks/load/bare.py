"""The yardstick: a discord.py bot that only acknowledges a click and edits the same text back."""

import os

import discord

from bot.discord_api.inner_names import point_at

client = discord.Client(
    intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None
)


@client.event
async def on_interaction(interaction):
    await interaction.response.defer()
    await interaction.edit_original_response(content=interaction.message.content)


if __name__ == "__main__":
    point_at(os.environ["HOBBIT_DISCORD_URL"])
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
