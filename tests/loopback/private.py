"""Someone who plays at private tables through a kill run."""

import asyncio
from contextlib import suppress

from bot.screens.screen import Action
from engine.services.thinking import question_for, think
from engine.storage import matches, offline
from tests.loopback.people import Person
from tests.loopback.things import until

PATIENCE = 4  # seconds, which outlast a held frame
DOUBLED_CLICKS = 0.1


class PrivateCorner:
    """One newcomer after another plays a game by this command, which also brings it back."""

    def __init__(self, run, command, **options):
        self.run, self.channel = run, run.discord.channel()
        self._command, self._options = command, options
        self._person = Person(run.discord, "Dora")
        self._last_click = None

    async def play(self):
        """It is cancelled at each kill, and called again after the restart."""
        if not self._is_over():
            self._click_again()
            await self._ask()
        while not (self._is_over() and self.run.is_finishing):
            if self._is_over():
                self._person, self._last_click = Person(self.run.discord, "Dora"), None
                await self._ask()
            else:
                await self._step()

    def _is_over(self):
        """From the database, since a game can end while no token reaches its message."""
        query = "SELECT ending FROM tables JOIN players ON players.id = private_to WHERE user = ?"
        # If a repeated click ends their game, the command that follows it begins another.
        endings = [ending for (ending,) in self.run.bot.sql(query, self._person.id)]
        return bool(endings) and all(endings)

    def _table(self):
        copies = [m for m in self._person.private(self.channel) if m.controls(Action.MORE)]
        return copies[-1] if copies else None

    async def _ask(self):
        command = self._person.command(self.channel, self._command, **self._options)
        await self._wait(lambda: command.said)

    async def _step(self):
        if (table := self._table()) is None:
            await asyncio.sleep(0.05)
            if not (self._table() or self._is_over()):
                await self._ask()
            return
        version = table.version
        if moves := table.controls(Action.MOVE):
            control = self._choose(moves)
            self.run.audit.clicked(control.table, self._person.id, control.tag, control.argument)
            self._last_click = table, control.custom_id
            for _ in range(1 + (self.run.random.random() < DOUBLED_CLICKS)):
                self._click_again()
        if not await self._wait(lambda: table.version > version) and not self._is_over():
            await self._ask()

    def _choose(self, moves):
        return self.run.random.choice(moves)

    def _click_again(self):
        if self._last_click:
            message, custom_id = self._last_click
            self._person.click(message, custom_id=custom_id)

    async def _wait(self, condition):
        with suppress(TimeoutError):
            return await until(condition, PATIENCE)
        return False


class DailyCorner(PrivateCorner):
    """Plays as the hard AI would, since solitaire at random takes several times as long."""

    def _choose(self, moves):
        best = offline.read(self.run.bot.database, _best_move, moves[0].table)
        return next((control for control in moves if control.argument == best), moves[0])


async def _best_move(db, table_id):
    match = await matches.load(db, table_id)
    if match.table.status == "over":
        return None
    return think(question_for(match, 0, "hard", await matches.history(db, match.table))).move
