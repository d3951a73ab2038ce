"""People who know only what Discord shows them."""

import asyncio
import random
import re
from contextlib import suppress

from bot.screens.screen import Action
from tests.loopback.things import (
    PERMISSIONS,
    Channel,
    Interaction,
    Message,
    snowflake,
    until,
    user_json,
)

MOVES = (Action.MOVE, Action.PICK)
SUBCOMMAND = 1
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Person:
    def __init__(self, discord, name, guild=None):
        self.discord, self.name, self.guild = discord, name, guild or discord.guild
        self.id = snowflake()
        self.json = user_json(self.id, name)
        self.permissions = PERMISSIONS
        self.dms_open = True
        self.dm_channel = Channel(None, recipient=self)
        discord.people[self.id] = self
        discord.channels[self.dm_channel.id] = self.dm_channel
        self.guild.members.add(self.id)

    @property
    def dms(self):
        return list(self.dm_channel.messages.values())

    def private(self, channel):
        return [m for m in channel.messages.values() if m.is_ephemeral and m.audience == self.id]

    def leave(self):
        """Leave the server. The bot has no intent that would tell it."""
        self.guild.members.remove(self.id)

    def say(self, channel, text):
        return self.discord.post(Message(channel, author=self.json), {"content": text})

    def command(self, channel, name, **options):
        (group,) = (command for command in self.discord.commands if command["name"] == "hobbit")
        assert name in [command["name"] for command in group["options"]]
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        chosen = {"name": name, "type": SUBCOMMAND, "options": given}
        data = {"id": group["id"], "name": group["name"], "type": 1, "options": [chosen]}
        return self.discord.interact(Interaction(self, channel), data)

    def click(self, message, label=None, custom_id=None, values=None):
        """A custom_id need not be on the message, as with a client that lags."""
        assert message.audience in (None, self.id)
        if custom_id is None:
            (custom_id,) = (i["custom_id"] for i in message.enabled if i.get("label") == label)
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return self.discord.interact(Interaction(self, message.channel, message), data)


class Party:
    """Plays at random in one channel. The first person hosts; `on_panels` never use their DMs."""

    def __init__(self, channel, people, seed=0, on_panels=()):
        self.channel, self.people, self.on_panels = channel, people, on_panels
        self.discord = people[0].discord
        self.random = random.Random(seed)
        self.patience = 3  # seconds to wait for a click to have an effect
        self.on_move = []  # callbacks, given the interaction, its control and its values
        self._results_before = len(channel.results)
        self._refused = set()

    @property
    def is_over(self):
        return len(self.channel.results) > self._results_before

    async def begin(self, game, ai=0, timeout=60):
        self._results_before = len(self.channel.results)
        async with asyncio.timeout(timeout):
            while not self.has_begun:
                await self.prepare(game, ai)

    @property
    def has_begun(self):
        board = self.channel.board
        return self.is_over or bool(board and board.controls(Action.MORE))

    async def prepare(self, game, ai=0):
        """Take the next step towards a started game."""
        host, lobby = self.people[0], self.channel.board
        if lobby is None:
            command = host.command(self.channel, "start", game=game)
            await self._wait(lambda: self.channel.board or command.said)
        elif absent := [person for person in self.people if _named_at(lobby, person) < 0]:
            await self._effect_of(absent[0].click(lobby, "Join"))
        else:
            taken = int(re.search(r"(\d+) of \d+ seats", lobby.text)[1])
            label = "Add AI" if taken < len(self.people) + ai else "Start"
            await self._effect_of(host.click(lobby, label))

    async def play(self, until=None, timeout=120):
        """To the result, or until a condition holds."""
        async with asyncio.timeout(timeout):
            while not (self.is_over or (until and until())):
                await self.step()

    async def step(self):
        """Click one move and wait for its effect, or look for one."""
        if choice := self.choice():
            await self._effect_of(self.move(*choice))
            return
        if await self._wait(lambda: self.is_over or self.choice(), 0.1):
            return
        for person in self.people:
            board = self.channel.board
            if board and self._needs_panel(person) and (hand := board.controls(Action.HAND)):
                await self._effect_of(person.click(board, custom_id=hand[0].custom_id))
                if self.choice():
                    return
        if not await self._wait(lambda: self.is_over or self.choice(), 0.4):
            self._refused.clear()

    def choice(self):
        """Someone who seems to be awaited, and the message that has their moves."""
        board = self.channel.board
        if board is None:
            return None
        if board.controls(*MOVES):
            # The board names whoever must act last.
            people = sorted(self.people, key=lambda person: -_named_at(board, person))
            offers = [(person, board) for person in people]
        else:
            panels = ((person, self._panel(person)) for person in self.people)
            offers = [(person, panel) for person, panel in panels if panel and _awaits_bid(panel)]
        return next((o for o in offers if (o[0], o[1], o[1].version) not in self._refused), None)

    def move(self, person, message):
        control, values = self.random.choice(message.controls(*MOVES)), None
        if control.action is Action.PICK:
            (select,) = (i for i in message.enabled if i["custom_id"] == control.custom_id)
            number = self.random.randint(max(select["min_values"], 1), select["max_values"])
            values = [item["value"] for item in self.random.sample(select["options"], number)]
        interaction = person.click(message, custom_id=control.custom_id, values=values)
        for hook in self.on_move:
            hook(interaction, control, values)
        return interaction

    def _needs_panel(self, person):
        return person in self.on_panels or not person.dms_open

    def _panel(self, person):
        messages = person.private(self.channel) if self._needs_panel(person) else person.dms
        return next((m for m in reversed(messages) if f"<#{self.channel.id}>" in m.text), None)

    async def _effect_of(self, click):
        message, version = click.clicked, click.clicked.version
        messages = message.channel.messages
        await self._wait(
            lambda: click.said or message.version > version or message.id not in messages
        )
        if message.version > version:
            self._refused.clear()
        elif click.said:
            self._refused.add((click.person, message, version))

    async def _wait(self, condition, patience=None):
        """A new session means that the bot has restarted, and the click is lost."""
        gateway = self.discord.gateway
        sessions = gateway.identifies
        with suppress(TimeoutError):
            return await until(
                lambda: condition() or gateway.identifies > sessions, patience or self.patience
            )
        return False


def _named_at(message, person):
    return max(message.text.rfind(person.name), message.text.rfind(f"<@{person.id}>"))


def _awaits_bid(panel):
    """A card that has been bid is disabled."""
    return panel.controls(*MOVES) and not any(item.get("disabled") for item in panel.items)
