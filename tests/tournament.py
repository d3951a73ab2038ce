"""A tournament in a `Club`, run the way its organiser and its entrants would."""

import discord
import msgspec

from bot.screens.screen import Action
from engine.model.tournament.progress import BREAK
from engine.model.tournament.state import Tournament
from tests.club import controls, text_of


class Cup:
    def __init__(self, club, people=4):
        self.club = club
        role = club.guild.create_role("Hosts", permissions=discord.Permissions(manage_events=True))
        self.organiser = club.member("Org", roles=[role])
        club.members += [club.member(f"Took{n}") for n in range(len(club.members), people)]
        self.entrants = club.members[:people]

    @property
    def stored(self):
        ((document,),) = self.club.sql("SELECT document FROM tournaments ORDER BY rowid")[-1:]
        return msgspec.json.decode(document, type=Tournament)

    @property
    def posted(self):
        """In its channel, without Discord's own notes of new threads."""
        return [m for m in self.club.public() if m.type is discord.MessageType.default]

    @property
    def board(self):
        return [m for m in self.posted if m.content.startswith("## 🏆")][-1]

    @property
    def shown(self):
        return text_of(self.board)

    @property
    def threads(self):
        """Of the latest round, by table."""
        by_id = {thread.id: thread for thread in self.club.channel.threads}
        return [by_id[sitting.thread] for sitting in self.stored.current]

    def seated(self, table=0):
        """The members at one of the latest round's tables."""
        users = dict(self.club.sql("SELECT id, user FROM players"))
        by_id = {member.id: member for member in self.club.members}
        return [by_id[users[player]] for player in self.stored.current[table].players]

    async def open(self, game="hobbiton", rounds=None, **options):
        await self.club.command(self.organiser, "tournament", game=game, **options)
        if rounds:
            await self.choose("rounds", str(rounds))
        for member in self.entrants:
            await self.press(member, "Join")

    async def begin(self, game="hobbiton", rounds=None):
        await self.open(game, rounds)
        await self.press(self.organiser, "Start")

    async def press(self, member, label):
        return await member.click(self.board, label=label)

    async def choose(self, setting, *values):
        await self.press(self.organiser, "Organise")
        return await self.select(setting, *values)

    async def select(self, setting, *values):
        page = self.club.private(self.organiser)[-1]
        (menu,) = (it for it in controls(page, Action.ORGANISE) if it.argument == setting)
        return await self.organiser.select(page, list(values), custom_id=menu.custom_id)

    async def organise(self, *labels):
        await self.press(self.organiser, "Organise")
        for label in labels:
            await self.club.press_private(self.organiser, label)

    async def remove(self, member):
        ((player,),) = self.club.sql("SELECT id FROM players WHERE user = ?", member.id)
        await self.organise("Remove someone")
        await self.select("choose:0", str(player))
        await self.club.press_private(self.organiser, "Remove")

    async def withdraw(self, member):
        await self.press(member, "Withdraw")
        await self.club.press_private(member, "Withdraw")

    async def resign(self, member, thread):
        await self.club.command(member, "leave", thread)
        await self.club.press_private(member, "Resign", thread)

    async def hand_to(self, winner, table=0):
        """Everyone else at the table resigns."""
        thread = self.threads[table]
        for member in self.seated(table):
            if member is not winner:
                await self.resign(member, thread)

    async def take_a_break(self):
        await self.club.env.advance_time(BREAK + 1)
