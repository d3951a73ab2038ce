"""A server on SimCord with the real bot and a real database, driven the way people use it."""

import asyncio
import gc
import random
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager, nullcontext
from functools import cached_property
from unittest.mock import patch

import aiosqlite
import discord
import simcord
import simcord.interactions
from simcord.actors import _component_interaction

from bot import create_bot
from bot.delivery import frames
from bot.delivery.group import MessageGroup
from bot.errors import TurnedDownError
from bot.screens.controls import Control
from bot.screens.screen import Action
from bot.settings import Settings
from engine.model import play, schedule
from engine.model.refusals import RefusalError
from engine.storage import matches
from tests.shortcuts import shortcuts

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve")
ADVANCE_PATIENCE = 60  # real seconds
LONG_TIMER = 5  # seconds; SimCord sits out a shorter one
HELD_FOR = frames.HELD_FOR


def text_of(message):
    embeds = (f"{embed.title}\n{embed.description}" for embed in message.embeds)
    return "\n".join([message.content or "", *embeds]).strip()


def said(result):
    """Everything that an interaction was answered with."""
    return "\n".join(text_of(m) for m in [result.response, *result.followups] if m)


def whispered(result):
    """The new messages that answered an interaction, which must all be private."""
    messages = result.followups or [result.response]
    assert all(message and message.ephemeral for message in messages)
    return "\n".join(map(text_of, messages))


def links(message):
    return [c.url for c in components(message) if getattr(c, "url", None)]


def in_phase(phase):
    return lambda match: match.state.phase == phase


def is_over(match):
    return match.table.status == "over"


def components(message):
    return [child for row in message.components for child in row.children]


def _buttons(message):
    return [c for c in components(message) if hasattr(c, "label")]


def labels(message):
    return [c.label for c in components(message) if getattr(c, "label", None) and not c.disabled]


def controls(message, *actions):
    """The enabled controls with one of these actions."""
    parsed = (
        Control.parse(c.custom_id) for c in components(message) if c.custom_id and not c.disabled
    )
    return [control for control in parsed if control.action in actions]


class Club:
    def __init__(self, env, settings, unhurried=False):
        self.env = env
        self.settings = settings
        self._is_unhurried = unhurried
        self.guild = env.create_guild("The Shire")
        self.channel = self.guild.create_text_channel("games")
        self.members = [self.member(name) for name in NAMES]
        self.ann, self.ben, self.cat, self.dan, self.eve = self.members
        self.random = random.Random(1)

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def speak(self, member, locale):
        """Set the language of a member's Discord, such as `de` or `es-419`."""
        self.env.locales[member.id] = locale

    def moderator(self):
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        return self.member("Mod", roles=[role])

    def manager(self):
        role = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        return self.member("Boss", roles=[role])

    def thread(self, parent=None):
        parent = parent or self.channel
        self.env.backend.create_thread(parent.id, "a corner", self.ann.id)
        return parent.threads[-1]

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def boards(self, channel=None):
        """Public messages with a lobby's or a game's live buttons."""
        return [m for m in self.public(channel) if controls(m, Action.MORE, Action.SETTINGS)]

    def board(self, channel=None):
        (board,) = self.boards(channel)
        return board

    def results(self, channel=None):
        return [m for m in self.public(channel) if controls(m, Action.REMATCH)]

    def private(self, member, channel=None):
        return [m for m in (channel or self.channel).history(viewer=member) if m.flags.ephemeral]

    def dms(self, member):
        return member.user.dm_channel.history()

    async def match(self, channel=None):
        return await self.bot.tables.in_channel((channel or self.channel).id)

    async def awaited(self, channel=None):
        """The members who must act now."""
        match = await self.match(channel)
        users = [match.user_at(seat) for seat in match.awaited_people] if match else []
        return [member for member in self.members if member.id in users]

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.settings.database)) as db:
            return db.execute(query, parameters).fetchall()

    def placings(self):
        """Of the newest table: each person's place, forfeit and whether they won."""
        rows = self.sql(
            "SELECT name, place, forfeit, won FROM seats JOIN players ON players.id = player"
            " WHERE table_id = (SELECT id FROM tables ORDER BY rowid DESC LIMIT 1)"
        )
        return {name: tuple(placing) for name, *placing in rows}

    def points(self):
        """The ratings of those who have one."""
        query = "SELECT name, points FROM standings JOIN players ON id = player WHERE tier > 0"
        return dict(self.sql(query))

    def stored(self):
        """Every table's revision and move, to show that something changed nothing."""
        tables = self.sql("SELECT id, revision, document, state FROM tables")
        return tables, self.sql("SELECT count(*) FROM moves")

    async def set_up(self, **settings):
        """As `/hobbit setup` would store them."""
        with self.env.time_context():
            await self.bot.servers.change(self.guild.id, **settings)

    async def command(self, member, name, channel=None, **options):
        return await member.slash(channel or self.channel, f"hobbit {name}", **options)

    async def press_private(self, member, label, channel=None):
        """Press a button on the member's newest ephemeral message that has it."""
        page = [m for m in self.private(member, channel) if label in labels(m)][-1]
        return await member.click(page, label=label)

    async def confirm(self, member, command, label):
        await self.command(member, command)
        return await self.press_private(member, label)

    async def press(self, member, label, channel=None):
        return await member.click(self.board(channel), label=label)

    @staticmethod
    def custom_id(message, argument):
        """Of the button for one move, or for one answer in advance."""
        offered = controls(message, Action.MOVE, Action.ANSWER)
        (control,) = (control for control in offered if control.argument == argument)
        return control.custom_id

    async def forge(self, actor, message, custom_id, values=None):
        """Send a custom_id that the message need not have, as a late or modified client does."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return await _component_interaction(actor, stored, data)

    async def open(self, game, people=2, ai=0, channel=None, **choices):
        """A lobby hosted by Ann. `choices` are the settings page's selects, such as `pace`."""
        await self.ann.slash(channel or self.channel, "hobbit start", game=game)
        for member in self.members[1:people]:
            await self.press(member, "Join", channel)
        for _ in range(ai):
            await self.press(self.ann, "Add AI", channel)
        for setting, value in choices.items():
            await self.press(self.ann, "Settings", channel)
            await self.choose(self.ann, setting, value, channel)

    async def choose(self, member, setting, value, channel=None):
        page = [m for m in self.private(member, channel) if controls(m, Action.SET)][-1]
        (control,) = (c for c in controls(page, Action.SET) if c.argument == setting)
        values = [value] if isinstance(value, str) else value
        return await member.select(page, values, custom_id=control.custom_id)

    async def invite(self, host, *guests, channel=None):
        """Returns the host's page, as it then stands."""
        await self.press(host, "Invite", channel)
        await host.select(self.private(host, channel)[-1], guests)
        return self.private(host, channel)[-1]

    def invitations(self, channel=None):
        """With any appeal to a role."""
        public = self.public(channel)
        return [m for m in public if any(c.label == "See the lobby" for c in _buttons(m))]

    async def choose_seat(self, member, name):
        """On the Seats page, by the name of its person or its AI's figure."""
        page = [m for m in self.private(member) if controls(m, Action.SET)][-1]
        (value,) = (option.value for option in components(page)[0].options if option.label == name)
        return await self.choose(member, "seat", value)

    async def begin(self, game, people=2, ai=0, channel=None, **choices):
        await self.open(game, people, ai, channel, **choices)
        await self.press(self.ann, "Start", channel)

    async def move(self, member, channel=None, by_dm=True):
        """Press one of the moves on offer: on the board, or else in a DM or behind My hand."""
        actor, message = member, self.board(channel)
        if not controls(message, Action.MOVE):
            if by_dm:
                mention = f"<#{(channel or self.channel).id}>"
                actor = member.user
                message = [m for m in self.dms(member) if mention in m.content][-1]
            else:
                await self.press(member, "My hand", channel)
                message = self.private(member, channel)[-1]
        control = self.random.choice(controls(message, Action.MOVE))
        return await actor.click(message, custom_id=control.custom_id)

    async def play(self, channel=None, by_dm=True, until=lambda match: False):
        """Play by clicks to the end of the game, or until the match meets a condition."""
        for _ in range(3000):
            match = await self.match(channel)
            if match is None or until(match):
                return match
            await self.move((await self.awaited(channel))[0], channel, by_dm)
        raise AssertionError("the game did not end")

    async def get_going(self, channel=None):
        """Play until every person has made a move, as they must have to be rated."""

        def all_have_moved(match):
            return all(match.table.seats[seat].last_move for seat in match.table.people)

        await self.play(channel, until=all_have_moved)

    async def skip(self, until, short_by=0):
        """Restart the bot on this channel's game, played at random until it meets a condition.

        The last `short_by` moves are not made, but returned, each as a user and a move.
        """
        table_id = (await self.match()).table.id
        await self.stop_bot()
        async with aiosqlite.connect(self.settings.database) as db:
            before, stamp = await matches.load(db, table_id), await matches.stamped_clock(db)
            moves = self._moves_until(until, before, stamp)
            made = len(moves) - short_by
            match = before.draft(*stamp)
            for seat, move in moves[:made]:
                _make_move(match, seat, move)
            match.table.revision += 1
            await matches.save(db, match, before, schedule.wake_at(match, match.now))
            await db.commit()
        await self.env.restart_bot(create_bot(self.settings))
        return [(match.user_at(seat), move) for seat, move in moves[made:]]

    def _moves_until(self, until, start, stamp):
        for _ in range(200):
            match, moves = start.draft(*stamp), []
            while not (until(match) or is_over(match)):
                seat, _ = schedule.automatic_move(match, match.now) or (match.table.waiting[0], 0)
                moves.append((seat, self.random.choice(match.rules.moves(match.state, seat))))
                _make_move(match, *moves[-1])
            if until(match):
                return moves
        raise AssertionError("no game met the condition")

    @contextmanager
    def holding_frames(self):
        """Frames are held for their real time, and no timer rings until time is advanced."""
        always = property(lambda env: True, lambda env, value: None)
        with (
            patch.object(frames, "HELD_FOR", HELD_FOR),
            patch.object(BriskEnv, "_advancing", always, create=True),
        ):
            yield

    async def stop_bot(self):
        with self.env._bot_scope():  # or the bot would read the real monotonic clock
            await self.bot.close()
        if self._is_unhurried:
            gc.collect()  # SimCord leaves a thread's cursors in cycles, which keep SQLite open

    async def restart(self, downtime=0):
        await self.stop_bot()
        await self.env.advance_time(downtime)
        await self.env.restart_bot(create_bot(self.settings))


def _make_move(match, seat, move):
    tag = match.table.decision_tag
    if match.maker_for(seat) == "person":
        play.move(match, match.user_at(seat), tag, move)
    else:
        play.move_automatically(match, tag, seat, match.maker_for(seat), move)


class BriskEnv(simcord.Env):
    """SimCord waits for the bot to come to rest, and by default looks only every 50 ms."""

    @cached_property
    def locales(self):
        """By user. SimCord itself says that everyone's Discord is in English."""
        return {}

    def localised(self, backend, base_payload=simcord.interactions.base_payload, **parts):
        record, payload = base_payload(backend, **parts)
        return record, payload | {"locale": self.locales.get(parts["user_id"], payload["locale"])}

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.001})

    def _schedule_timer(self, record, *arguments):
        """A long timer rings only when time is advanced, and not because the machine is slow."""
        if record.when - self._virtual_time < LONG_TIMER:
            super()._schedule_timer(record, *arguments)

    async def advance_time(self, seconds):
        """SimCord allows one wait's real time for a whole advance, which may hold days of work.

        The limit is not raised for other waits, since they sit out any timer that falls within it.
        """
        with patch.object(self, "settle_timeout", ADVANCE_PATIENCE):
            await super().advance_time(seconds)


def _later_or_at_once(group, key, delay, callback, later=MessageGroup.later):
    """On SimCord even a timer of no length needs the clock to move."""
    if delay:
        later(group, key, delay, callback)
    else:
        asyncio.get_running_loop().call_soon(callback)


@asynccontextmanager
async def open_club(database, unhurried=False, **settings):
    settings = Settings(database=database, **{"workers": 0, "pictures": False, **settings})
    env = BriskEnv(create_bot(settings), shard_count=1)
    # SimCord has no rate limit to keep under, and the limiter's sleeps would be real ones.
    # So would the wait behind a frame, which is still shown. `holding_frames` brings it back.
    with (
        nullcontext() if unhurried else shortcuts(),
        patch.multiple("bot.discord_api.limits", BURST=1_000_000, SPARE_BURST=1_000_000),
        patch.object(frames, "HELD_FOR", 0),
        patch.object(MessageGroup, "later", _later_or_at_once),
        patch.object(simcord.interactions, "base_payload", env.localised),
    ):
        await env.start()
        club = Club(env, settings, unhurried)
        try:
            await env.settle()
            yield club
        finally:
            await club.stop_bot()
            await env.shutdown()
    # SimCord also records a command's refusal, which the bot has answered.
    causes = [getattr(error, "original", error) for error in env.errors]
    assert not [cause for cause in causes if not isinstance(cause, RefusalError | TurnedDownError)]
