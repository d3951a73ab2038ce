"""Tables play on while the bot is killed again and again. A broken promise raises."""

import asyncio
import random
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from tests.loopback import BotProcess, Limits, Loopback, Party, Person
from tests.loopback.audit import Audit, require
from tests.loopback.private import DailyCorner, PrivateCorner
from tests.loopback.tournament import CALL, TournamentCorner

# The game, its people and its AI seats.
TABLES = (("hobbiton", 1, 1), ("quest", 2, 1), ("hobbiton", 2, 2), ("quest", 3, 0), ("quest", 1, 1))
# The command for each private table, and its options.
PRIVATE_TABLES = (("practice", {}), ("learn", {}), ("learn", {"game": "hobbiton"}))
NAMES = ("Annie", "Benno", "Cathy")
AIMED = ("start-up", "catch-up", "repost", "ending")
# The first five kills cover each kind of moment.
ROUND = ("play", *AIMED, *["play"] * 4, "repost")
# Long enough for lifted tokens to fade, and too short for a ping to mend a stale table.
CATCH_UP_PATIENCE = 12
FINISH_PATIENCE = 240
DOUBLED_CLICKS = 0.1


class Corner:
    """A channel where one game follows another."""

    def __init__(self, run, number):
        self.run = run
        self.game, people, self.ai = TABLES[number % len(TABLES)]
        self.channel = run.discord.channel()
        self.people = [Person(run.discord, name) for name in NAMES[:people]]
        for person in self.people[2:]:
            person.dms_open = False
        self._last_click = None
        self._new_party()

    async def play(self):
        self._click_again()  # as anyone would whose click went unanswered
        while not (self.party.is_over and self.run.is_finishing):
            if self.party.is_over:
                # A board that was being replaced can outlast the result, and look like a new game.
                await self.run.discord.until(lambda: not self.channel.boards, FINISH_PATIENCE)
                self._new_party()
            self._has_begun |= self.party.has_begun
            await (self.party.step() if self._has_begun else self.party.prepare(self.game, self.ai))

    def _new_party(self):
        self.party = Party(self.channel, self.people, self.run.random.random())
        self.party.on_move.append(self._moved)
        self._has_begun = False

    def _moved(self, click, control, values):
        move = SCREENS[self.game].picked(values) if values else control.argument
        self.run.audit.clicked(control.table, click.person.id, control.tag, move)
        self._last_click = click, control, values
        if self.party.random.random() < DOUBLED_CLICKS:
            self._click_again()

    def _click_again(self):
        if self._last_click:
            click, control, values = self._last_click
            click.person.click(click.clicked, custom_id=control.custom_id, values=values)


class KillRun:
    def __init__(self, discord, bot, tables, seed, tournaments=False):
        self.discord, self.bot = discord, bot
        self.random = random.Random(seed)
        self.audit = Audit(discord, bot)
        self.is_finishing = False
        self.moments = Counter()
        self.catch_ups = []
        self._timing = random.Random(f"kills {seed}")
        self._corners = [Corner(self, number) for number in range(tables)]
        self._private = [PrivateCorner(self, name, **options) for name, options in PRIVATE_TABLES]
        self._private.append(DailyCorner(self, "daily"))
        self._tournaments = [TournamentCorner(self)] if tournaments else []
        self._round = (*ROUND, "seating") if tournaments else ROUND
        # A message exists for a while before the bot hears of it, as on a real network.
        discord.inject("send", applied=True, delay=0.02, times=None)

    async def run(self, kills, progress):
        began = time.monotonic()
        await self.bot.start()
        start_up = time.monotonic() - began
        for number in range(kills):
            moment = self._round[number % len(self._round)]
            if moment in ("start-up", "catch-up"):
                await self.bot.start(wait=moment == "catch-up")
                longest = 0.05 if moment == "catch-up" else start_up
                await asyncio.sleep(self._timing.uniform(0, longest))
                await self._kill()
            else:
                await self._recover()
                async with self._playing():
                    moment = await self._wait_for(moment)
                    await self._kill()
            self.moments[moment] += 1
            self._check()
            progress(number + 1)
        await self._finish()

    def figures(self):
        return {
            "kills": dict(self.moments),
            "games": dict(self.bot.sql("SELECT game, count(*) FROM tables GROUP BY game")),
            "private": dict(
                self.bot.sql(
                    "SELECT private_kind, count(*) FROM tables WHERE NOT is_public GROUP BY 1"
                )
            ),
            "moves": dict(
                self.bot.sql("SELECT maker, count(*) FROM moves WHERE seat >= 0 GROUP BY 1")
            ),
            "tournaments": self.bot.sql("SELECT count(*) FROM tournaments")[0][0],
            "screens_checked": self.audit.screens,
            "secret_screens": self.audit.secret_screens,
            "requests": self.discord.counts.total(),
            "rate_limited": dict(self.discord.limited),
            "slowest_catch_up": round(max(self.catch_ups), 2),
        }

    def _check(self):
        self.audit.check_history()
        for corner in self._tournaments:
            corner.check()

    def _behind(self):
        return self.audit.behind() + [it for corner in self._tournaments for it in corner.behind()]

    async def _kill(self):
        require(self.bot.is_running, f"the bot stopped by itself: {self.bot.log[-2000:]}")
        await self.bot.kill()

    async def _recover(self):
        """Nobody clicks until every table shows what is stored."""
        if not self.bot.is_running:
            await self.bot.start()
        began = time.monotonic()
        while behind := self._behind():
            require(time.monotonic() - began < CATCH_UP_PATIENCE, f"never caught up: {behind}")
            await asyncio.sleep(0.03)
        self.catch_ups.append(time.monotonic() - began)
        self._check()
        self.audit.close_finished()

    @asynccontextmanager
    async def _playing(self):
        corners = self._corners + self._private + self._tournaments
        tasks = [asyncio.create_task(corner.play()) for corner in corners]
        try:
            yield tasks
        finally:
            for task in tasks:
                task.cancel()
            for task in tasks:
                with suppress(asyncio.CancelledError):
                    await task

    async def _wait_for(self, moment):
        """The moment that really came, which is ordinary play if the one aimed at does not."""
        await asyncio.sleep(self._timing.uniform(0.1, 0.8))
        delay, seen = self._timing.uniform(0, 0.03), asyncio.Event()
        if moment == "play":
            return moment
        corners = [corner for corner in self._corners if corner.channel.board]
        asked = self.random.choice(corners or self._corners)

        def watch(message):
            if moment == "ending":
                came = message.audience is None and "**Game over.**" in message.text
            elif moment == "seating":
                came = "being set up" in message.text or CALL in message.text
            else:
                is_new = message.channel is asked.channel and message.version == 1
                came = is_new and message.controls(Action.MORE, Action.SETTINGS)
            if came:
                seen.set()

        self.discord.on_message.append(watch)
        if moment == "repost":
            asked.people[0].command(asked.channel, "table")
        try:
            await asyncio.wait_for(seen.wait(), 2 if moment == "repost" else 60)
        except TimeoutError:
            return "play"
        finally:
            self.discord.on_message.remove(watch)
        await asyncio.sleep(delay)
        return moment

    async def _finish(self):
        await self._recover()
        self.is_finishing = True
        async with self._playing() as tasks:
            _, stuck = await asyncio.wait(tasks, timeout=FINISH_PATIENCE)
        require(not stuck, f"games did not finish: {[c.channel.board for c in self._corners]}")
        self.audit.reopen()
        await self._recover()
        # A lesson may stop at its last step.
        endings = self.bot.sql("SELECT DISTINCT ending FROM tables WHERE ending IS NOT 'taught'")
        require(endings == [("played",)], f"games were not played out: {endings}")
        require(self.bot.sql("PRAGMA integrity_check") == [("ok",)], "the database is damaged")
        require(await self.bot.terminate() == 0, "the bot did not stop cleanly")
        self.audit.check_log()


async def kill_run(
    folder, kills, tables, seed, rate_limits=False, tournaments=False, progress=lambda kills: None
):
    limits = Limits() if rate_limits else Limits.off()
    async with Loopback(limits, record=False) as discord, BotProcess(discord, folder) as bot:
        run = KillRun(discord, bot, tables, seed, tournaments)
        await run.run(kills, progress)
        return run.figures()
