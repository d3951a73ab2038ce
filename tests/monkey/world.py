"""The server that the monkey plays in, with nothing left to chance or to real time."""

import random
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord

from tests.club import BriskEnv, open_club
from tests.pseudo import everyone_reads_it


class World:
    """Four players, a bystander and a moderator, with a channel and a thread to play in."""

    def __init__(self, club):
        self.club = club
        powers = discord.Permissions(manage_messages=True, manage_guild=True)
        role = club.guild.create_role("Mods", permissions=powers)
        self.role = club.guild.create_role(
            "Ann", mentionable=True
        )  # a name that needs no translating
        self.players = club.members[:4]
        self.bystander = club.eve
        self.moderator = club.member("Mod", roles=[role])
        self.people = [*self.players, self.bystander, self.moderator]
        self.homes = [club.channel, club.thread()]
        self.gone = []

    @property
    def present(self):
        return [person for person in self.people if person not in self.gone]

    @property
    def channels(self):
        """With the threads that the bot has opened."""
        return [self.club.channel, *self.club.channel.threads]

    def ids_for(self, menu_type):
        """What Discord would list in a menu that it fills, with some that it would not."""
        things = {
            discord.ComponentType.user_select.value: self.people,
            discord.ComponentType.role_select.value: [self.role, self.club.guild.default_role],
            discord.ComponentType.channel_select.value: self.homes,
        }
        return tuple(str(thing.id) for thing in things.get(menu_type, ()))

    def place(self, channel_id):
        """A channel's name for the trail, which is the same on every run."""
        ids = [channel.id for channel in self.channels]
        if channel_id not in ids:
            return "a DM"
        return f"thread {ids.index(channel_id)}" if ids.index(channel_id) else "the channel"

    async def tables(self):
        """Each open table's channel and match."""
        query = "SELECT channel FROM tables WHERE ending IS NULL AND is_public"
        in_use = {row[0] for row in self.club.sql(query)}
        return [(c, await self.club.match(c)) for c in self.channels if c.id in in_use]

    async def private_tables(self):
        """Each open private table's match, the oldest first."""
        query = "SELECT id FROM tables WHERE ending IS NULL AND NOT is_public ORDER BY rowid"
        return [await self.club.bot.tables.get(table_id) for (table_id,) in self.club.sql(query)]

    def seated(self, match):
        return [person for person in self.present if match.seat_of(person.id) is not None]

    def awaited(self, match):
        return [p for p in self.seated(match) if match.seat_of(p.id) in match.awaited_people]


@asynccontextmanager
async def open_world(database, seed):
    chance = random.Random(f"the bot's chance {seed}")
    # SimCord waits in real time for a near timer, except while it is advancing its clock.
    always = property(lambda env: True, lambda env, value: None)
    with (
        everyone_reads_it(),
        patch("secrets.token_hex", lambda size: chance.randbytes(size).hex()),
        patch("secrets.randbits", chance.getrandbits),
        patch.object(BriskEnv, "_advancing", always, create=True),
    ):
        async with open_club(database) as club:
            club.env.settle_timeout = 60  # one wait can hold many AI turns
            world = World(club)
            await club.env.settle()
            yield world
