"""One tournament after another in the kill run, and the promises that they must keep."""

import asyncio
from collections import Counter
from contextlib import suppress

import msgspec

from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from bot.screens.tournament.board import board
from bot.screens.tournament.words import round_name
from engine.model.tournament.state import Tournament
from engine.model.tournament.verdicts import judge
from engine.storage import offline, tournaments
from engine.storage.rows import fetch_column
from tests.loopback.audit import require
from tests.loopback.people import Party, Person

GAME = "quest"
NAMES = ("Odo", "Pip", "Ruby", "Sam", "Tom")
TABLES = 2
MANAGE_EVENTS = 1 << 33
CALL = "your game has begun"


def calls(channel):
    return [message for message in channel.public if CALL in message.text]


def threads_of(discord, channel):
    return [it for it in discord.channels.values() if it.parent is channel]


class TournamentCorner:
    """Its people know only what Discord shows them. Its checks also read the database."""

    def __init__(self, run):
        self.run, self.discord = run, run.discord
        self.channel = run.discord.channel()
        self.organiser = Person(run.discord, "Org")
        self.organiser.permissions |= MANAGE_EVENTS
        self.people = [Person(run.discord, name) for name in NAMES]
        self._parties = {}  # by the call to their table
        self._verdicts = {}  # by table

    @property
    def boards(self):
        return [message for message in self.channel.public if message.text.startswith("## 🏆")]

    async def play(self):
        while True:
            shown = next((it for it in self.boards if it.controls(Action.ORGANISE)), None)
            if shown is None and self.run.is_finishing and self.boards:
                return
            if shown is None:
                self.organiser.command(self.channel, "tournament", game=GAME)
                await self._change()
            elif "Join" in shown.labels:
                await self._sign_up(shown)
            else:
                tables = [it for it in threads_of(self.discord, self.channel) if it.board]
                await asyncio.gather(asyncio.sleep(0.02), *map(self._step, tables))

    def check(self):
        """What must hold at any moment."""
        for seen, tables in offline.read(self.run.bot.database, _stored):
            tournament = seen.tournament
            for number, sittings in enumerate(tournament.rounds, 1):
                seated = Counter(player for it in sittings for player in it.players)
                require(max(seated.values()) == 1, f"round {number} seats someone twice")
                for sitting in sittings:
                    self._check_sitting(tournament, number, sitting, tables.get(sitting.table_id))
            query = "SELECT count(*) FROM tables WHERE json_extract(document, '$.tournament') = ?"
            ((begun,),) = self.run.bot.sql(query, tournament.id)
            planned = sum(1 for _ in self._document(tournament.id).sittings())
            require(begun <= planned, "a tournament has a table that is in none of its rounds")
        threads = threads_of(self.discord, self.channel)
        require(len(threads) <= TABLES, f"{len(threads)} threads were made for {TABLES} tables")

    def behind(self):
        stored = offline.read(self.run.bot.database, _stored)
        if len(self.boards) != len(stored):
            yield f"{len(stored)} tournaments have {len(self.boards)} messages"
            return
        for (seen, tables), shown in zip(stored, self.boards, strict=True):
            tournament = seen.tournament
            if shown.text != board(ENGLISH, seen).text:
                yield f"the tournament shows {shown.text!r}"
            for number, sittings in enumerate(tournament.rounds, 1):
                for sitting in sittings:
                    table = tables.get(sitting.table_id)
                    if table is None:
                        yield "a table has yet to begin"
                    elif table.result and sitting.scores != judge(table).points:
                        yield "a result has yet to be counted"
                    elif not table.result and not self._calls_to(tournament, number, table):
                        yield "a table has yet to be called"
        crowned = [it for it in self.channel.public if "hall of fame" in it.text]
        finished = [seen for seen, _ in stored if seen.tournament.stage == "finished"]
        titles = self.run.bot.sql("SELECT DISTINCT key FROM titles WHERE kind = 'tournament'")
        if not len(crowned) == len(finished) == len(titles):
            yield f"{len(finished)} ended, with {len(crowned)} announced and {len(titles)} titles"

    def _document(self, key):
        ((document,),) = self.run.bot.sql("SELECT document FROM tournaments WHERE id = ?", key)
        return msgspec.json.decode(document, type=Tournament)

    def _check_sitting(self, tournament, number, sitting, table):
        if sitting.verdict or sitting.table_id in self._verdicts:
            first = self._verdicts.setdefault(sitting.table_id, sitting.scores)
            require(sitting.scores == first, "a tournament's result was lost or changed")
        if table:
            players = sorted(seat.player for seat in table.seats)
            require(players == sorted(sitting.players), "a table seats others than its round does")
            require(len(self._calls_to(tournament, number, table)) <= 1, "a round was posted twice")

    def _calls_to(self, tournament, number, table):
        query = "SELECT message FROM messages WHERE owner = ? AND slot = 'board'"
        posted = [message for (message,) in self.run.bot.sql(query, tournament.id)]
        name = round_name(ENGLISH, tournament, number)
        return [
            call
            for call in calls(self.discord.channels[table.channel])
            if name in call.text and any(call.items[0]["url"].endswith(f"/{it}") for it in posted)
        ]

    async def _sign_up(self, shown):
        organiser = self.organiser
        if absent := [person for person in self.people if person.name not in shown.text]:
            absent[0].click(shown, "Join")
        elif "1 round and" in shown.text:
            organiser.click(shown, "Start")
        else:
            start = next(it for it in shown.controls(Action.ORGANISE) if it.argument == "start")
            rounds = start._replace(argument="rounds").custom_id
            organiser.click(shown, custom_id=rounds, values=["1"])
        await self._change()

    async def _change(self):
        """Wait a moment for the tournament's message to show what was just asked for."""

        def shown():
            return [message.version for message in self.boards]

        before = shown()
        with suppress(TimeoutError):
            await self.discord.until(lambda: shown() != before, 1)

    async def _step(self, thread):
        if not (called := calls(thread)):
            return
        if (call := called[-1]).id not in self._parties:
            seated = [person for person in self.people if f"<@{person.id}>" in call.text]
            self._parties[call.id] = party = Party(thread, seated, self.run.random.random())
            party.on_move.append(self._moved)
        await self._parties[call.id].step()

    def _moved(self, click, control, values):
        move = SCREENS[GAME].picked(values) if values else control.argument
        self.run.audit.clicked(control.table, click.person.id, control.tag, move)


async def _stored(db):
    found = []
    for key in await fetch_column(db, "SELECT id FROM tournaments ORDER BY rowid"):
        tournament = await tournaments.load(db, key)
        seen = await tournaments.with_people(db, tournament)
        found.append((seen, await tournaments.tables_of(db, tournament)))
    return found
