"""Half-played tables, written straight into a database and the loopback's channels.

The bot then meets them as it would after a restart: with no token, and nothing cached.
"""

import random
import sqlite3
import time
from contextlib import closing

import aiosqlite

from bot.delivery.panels import checksum_of
from bot.delivery.source import BOARD, link_to
from bot.discord_api import payload
from bot.screens.reader import ENGLISH
from bot.screens.registry import has_dms
from bot.screens.table.board import board
from bot.screens.table.slow_panel import dm_panel
from engine.games.chance import new_seed
from engine.games.edition import Shelf
from engine.games.registry import GAMES
from engine.model import beginning, play, schedule
from engine.model import table as model
from engine.storage import matches, messages, people, schema
from engine.storage.messages import Posted
from tests.loopback import Party, Person
from tests.loopback.things import Message

NAMES = ("Ann", "Ben", "Cat", "Dan")
TABLES_A_SERVER = 10
LONGEST_HEAD_START = 120  # moves
# People here take about as long as the bot waits before a ping, which would ping one click in
# three. With pings on at this share of the tables it is one in ten.
PINGED_SHARE = 0.3


async def seed(discord, database, live, slow=0, outage=10):
    """The parties at the live tables. The slow ones only wait."""
    chance, now, parties = random.Random(1), time.time() - outage, []
    with closing(sqlite3.connect(database)) as new:
        new.execute("PRAGMA journal_mode=WAL")  # or it would be taken for a backup
        schema.migrate(new, 0)
    async with aiosqlite.connect(database) as db:
        for number in range(live + slow):
            if number % TABLES_A_SERVER == 0:
                guild = discord.add_guild()
            party = Party(
                discord.channel(guild), [Person(discord, n, guild) for n in NAMES], number
            )
            party.game = list(GAMES)[number % len(GAMES)]
            pings = number // len(GAMES) % 10 < PINGED_SHARE * 10
            for person in party.people:
                await people.set_preferences(db, person.id, True, pings)
            await _store(db, party, "live" if number < live else "slow", now, chance)
            parties.append(party)
        await matches.stamp_clock(db, now, 0)
        await db.execute("DELETE FROM unpublished")
        await db.commit()
    return parties[:live]


async def _store(db, party, pace, now, chance):
    persons = [model.Person(person.id, person.id, person.name) for person in party.people]
    while (match := _played(party, persons, pace, now, chance)).table.status == "over":
        pass
    match.table.revision = 1
    if pace == "live":
        match.table.turn_at -= chance.uniform(0, 10)
    else:
        match.table.roll_calls = len(schedule.ROLL_CALLS)
        for seat in match.table.seats:
            seat.pinged = 1
    match.table = await matches.save(db, match, None, schedule.wake_at(match, now))
    await messages.change(db, match.table.id, _post(party, match, now))


def _played(party, persons, pace, now, chance):
    plan = beginning.Plan(model.new_tag(), GAMES[party.game], new_seed(), model.Options(pace))
    match = beginning.seat(plan, party.channel.guild.id, party.channel.id, persons, now)
    beginning.begin(match, Shelf(), plan.seed)
    for _ in range(chance.randrange(LONGEST_HEAD_START)):
        for seat in match.table.waiting[:1]:
            move = chance.choice(match.rules.moves(match.state, seat))
            play.move(match, match.user_at(seat), match.table.decision_tag, move)
    return match


def _post(party, match, now):
    def post(channel, screen):
        body = {"content": screen.text, "components": payload.view_of(screen).to_components()}
        return Posted(channel.id, party.discord.post(Message(channel), body).id)

    later = now + schedule.MINUTE  # so that nothing is still fading
    slots = {BOARD: post(party.channel, board(ENGLISH, match.view_for(None, later, 0)))}
    for person in party.people if has_dms(match.table) else ():
        seen, url = match.view_for(person.id, later, 0), link_to(match.table, slots[BOARD].message)
        screen = dm_panel(ENGLISH, seen, match.view_for(None, later, 0), url, pictures=True)
        posted = post(person.dm_channel, screen)
        slots[f"dm:{person.id}"] = posted._replace(buttons=checksum_of(screen, match.table.is_slow))
    return slots
