"""One Quest table, with the database as the judge of what Discord should be showing."""

import asyncio
import re
import time

from bot.discord_api import payload
from bot.screens.controls import Control
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from bot.screens.table.board import board
from bot.screens.table.panel import panel
from engine.storage import matches, offline
from engine.storage.rows import fetch_one
from tests.club import NAMES
from tests.loopback import Party, Person

PATIENCE = 40
REST, LONGEST_REST = 30, 0.8  # as a multiple of a look's time, and in seconds
BOARD_ROUTES = ("edit_token", "edit", "send")


async def until(condition):
    """Most conditions here read the database, which holds up the loopback and the other tests.

    So the longer that a look takes, the longer it waits before the next.
    """
    give_up = time.monotonic() + PATIENCE
    while True:
        began = time.monotonic()
        if value := condition():
            return value
        assert began < give_up, "it never happened"
        await asyncio.sleep(min(0.04 + REST * (time.monotonic() - began), LONGEST_REST))


async def time_for_retries():
    """Longer than all of a hurried bot's retry delays together."""
    await asyncio.sleep(0.7)


class Scene:
    def __init__(self, bot, people=2):
        self.bot, self.discord = bot, bot.discord
        self.channel = self.discord.channel()
        self.people = [Person(self.discord, name) for name in NAMES[:people]]
        self.ann = self.people[0]
        self.party = Party(self.channel, self.people)
        self.party.patience = PATIENCE
        self._match = self._document = None

    async def begin(self, ai=0):
        await self.party.begin("quest", ai)
        await self.caught_up()
        # An edit can overtake its click's acknowledgement, which would meet the test's next fault.
        clicks = [it for it in self.discord.interactions.values() if it.channel is self.channel]
        await until(lambda: all(click.acknowledged_at for click in clicks))

    def _stored(self):
        return offline.read(self.bot.database, self._match_and_clock)

    async def _match_and_clock(self, db):
        query = "SELECT id, document FROM tables WHERE channel = ?"
        table_id, document = await fetch_one(db, query, (self.channel.id,))
        if document != self._document:
            self._match, self._document = await matches.load(db, table_id), document
        return self._match, await matches.stamped_clock(db)

    @property
    def match(self):
        return self._stored()[0]

    @property
    def table(self):
        return self.match.table

    @property
    def downtime(self):
        return self._stored()[1][1]

    def check_replay(self):
        """Each stored move was legal in its place, and together they make the stored state."""
        match = self.match
        query = "SELECT number, seat, move FROM moves WHERE table_id = ? AND number ORDER BY 1"
        moves = self.bot.sql(query, match.table.id)
        assert [number for number, _, _ in moves] == list(range(1, match.table.moves + 1))
        state = match.rules.start().state
        for _, seat, move in moves:
            assert move in match.rules.moves(state, seat)
            state = match.rules.apply(state, seat, move).state
        assert state == match.state

    def is_current(self):
        """The one board, and the buttons in each open DM, are those of the stored revision."""
        match, clock = self._stored()
        screen = board(ENGLISH, match.view_for(None, *clock))
        wanted = {_timeless(text) for text in (screen.text, screen.unpictured) if text}
        if match.table.status == "over":
            return not self.channel.boards and any(m.text in wanted for m in self.channel.public)
        return [_timeless(it.text) in wanted for it in self.channel.boards] == [True] and all(
            _has_buttons_of(dm_of(person), panel(ENGLISH, match.view_for(person.id, *clock), ""))
            for person in self.people
            if person.dms_open
        )

    async def caught_up(self):
        await until(self.is_current)

    def press(self, person, action, tag="", argument="", on=None):
        control = Control(self.table.id, action, tag, argument)
        return person.click(on or self.channel.board, custom_id=control.custom_id)

    def click_a_move(self, person=None, on=None):
        """By default, the first awaited person clicks in their DM."""
        match = self.match
        person = person or self.discord.people[match.user_at(match.awaited_people[0])]
        move = match.rules.moves(match.state, match.seat_of(person.id))[0]
        return self.press(person, Action.MOVE, match.table.decision_tag, move, on or dm_of(person))

    async def move(self, person=None, on=None):
        before = self.table.moves
        click = self.click_a_move(person, on)
        await until(lambda: self.table.moves > before)
        return click

    async def open_panel(self, person):
        click = self.press(person, Action.HAND)
        await click.answered()
        return click.replies[0]

    def inject(self, kind, channel=None, **details):
        return self.discord.inject(kind, channel=channel or self.channel, **details)

    def spoil_tokens(self, channel=None):
        return self.inject("edit_token", channel, status=401, code=50027, times=None)

    def fail_board(self, route, **details):
        """The board's next change is made to take this route, and meets the fault there."""
        if route == "edit":
            self.spoil_tokens()
        elif route == "send":
            del self.channel.messages[self.channel.board.id]
        return self.inject(route, **details)

    def fail_first_dm(self, route, **details):
        """Ann's. Call it before the game begins."""
        if route == "send":
            return self.inject(route, self.ann.dm_channel, **details)
        return self.discord.inject(
            route, when=lambda call: int(call.body["recipient_id"]) == self.ann.id, **details
        )

    def requests(self, *kinds, channel=None):
        place = channel or self.channel
        return [c for c in self.discord.requests if c.channel is place and c.kind in kinds]


def dm_of(person):
    return next((message for message in reversed(person.dms) if not message.is_ephemeral), None)


def _has_buttons_of(message, screen):
    wanted = (item for row in payload.view_of(screen).to_components() for item in row["components"])
    return message and _buttons(message.items) == _buttons(wanted)


def _buttons(items):
    return [(item.get("custom_id"), item.get("disabled")) for item in items]


def _timeless(text):
    return re.sub(r"<t:\d+", "", text)
