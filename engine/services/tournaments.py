"""The one way to change a tournament, and the job that seats its rounds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from aiosqlite import Connection

from engine.games.chance import new_seed
from engine.games.game import Game
from engine.model import presence
from engine.model.beginning import Plan
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError
from engine.model.table import Pace, Visitor, new_tag
from engine.model.tournament import progress, sign_up
from engine.model.tournament.state import DEFAULT_ROUNDS, JOB, Tournament, TournamentView
from engine.model.wake_up import Job, WakeUp
from engine.services.locks import Locks
from engine.services.scheduler import WALL_SLACK, Scheduler
from engine.services.tables import ChannelTakenError, Tables
from engine.storage import people, tournaments, wake_ups
from engine.storage.channels import Channel
from engine.tasks import Tasks

log = logging.getLogger(__name__)


class NoThread(Enum):
    """Why a table has no thread."""

    REFUSED = auto()
    CHANNEL_GONE = auto()


Operation = Callable[[Tournament], None]
# A thread with no game in it, for a tournament's table of this number.
FindThread = Callable[[Tournament, int], Awaitable[int | NoThread]]


class _Commit(NamedTuple):
    """What one transaction has left."""

    seen: TournamentView
    is_changed: bool
    wake_up: WakeUp | None
    bound: list[str]  # the tables that are being played under its rules


class Tournaments:
    """Each change is one transaction, which also takes in every result and sets the wake-up.

    A round is stored before its tables begin, and each has a key, so a restart only goes on.
    """

    def __init__(self, tables: Tables, scheduler: Scheduler, find_thread: FindThread) -> None:
        self.on_changed: Callable[[TournamentView], None] = lambda seen: None
        self.database = tables.database
        self._tables = tables
        self._scheduler = scheduler
        self._find_thread = find_thread
        # One keeps a table's players as they are while it begins. Take it before `seating`.
        self._locks = Locks()
        self._tasks = Tasks()
        scheduler.handlers[JOB] = self._see_to
        tables.listeners.append(self._table_changed)

    @property
    def now(self) -> float:
        return self._tables.clock.wall()

    async def get(self, tournament_id: str) -> TournamentView:
        return await self.database.read(_view, tournament_id)

    async def open_in(self, guild: int) -> str | None:
        return await self.database.read(tournaments.open_in, guild)

    async def open(
        self, channel: Channel, game: Game, pace: Pace | None, delay: float, language: str
    ) -> TournamentView:
        options, now = sign_up.default_options(game, pace), self.now
        made = Tournament(
            new_tag(), channel.guild, channel.id, game.id, options, now, DEFAULT_ROUNDS, language
        )
        made.starts_at = now + delay if delay else None

        async def create(db: Connection) -> _Commit:
            if await tournaments.open_in(db, channel.guild):
                raise RefusalError(Reason.ONE_TOURNAMENT)
            await tournaments.save(db, made, None)
            return await self._apply(db, made.id, _mark_changed)

        return (await self._commit(create)).seen

    async def act(self, tournament_id: str, operation: Operation) -> TournamentView:
        """One that raises changes nothing."""
        async with self._locks.of(tournament_id):
            return (await self._change(tournament_id, operation)).seen

    async def join(self, tournament_id: str, visitor: Visitor) -> TournamentView:
        async def join(db: Connection) -> _Commit:
            guild = (await _load(db, tournament_id)).guild
            person = await people.find(db, guild, visitor)
            await people.save(db, guild, person)
            await people.set_departed(db, guild, visitor.user, False)
            return await self._apply(db, tournament_id, partial(sign_up.join, player=person.id))

        tables, user = self._tables, visitor.user
        async with tables.joining(user), self._locks.of(tournament_id), tables.seating(user):
            return (await self._commit(join)).seen

    async def withdraw(self, tournament_id: str, user: int) -> TournamentView:
        """They resign any game first, so that nobody is left waiting for them."""
        async with self._locks.of(tournament_id):
            seen = await self.get(tournament_id)
            player = sign_up.require_entrant(seen.tournament, seen.player_of(user)).player
            for sitting in seen.tournament.current:
                if player in sitting.players:
                    with suppress(RefusalError):  # it has not begun, or is over for them
                        await self._tables.act(sitting.table_id, presence.resign, user)
            return (await self._change(tournament_id, partial(_withdraw, player=player))).seen

    async def withdraw_everywhere(self, user: int, guild: int | None) -> list[str]:
        """Before an erasure, so that no table seats them again. Returns what to `redraw` after."""
        entered = await self.database.read(tournaments.entered_by, user, guild)
        for tournament_id in entered:
            player = (await self.get(tournament_id)).player_of(user)
            await self.act(tournament_id, partial(_withdraw, player=player))
        return entered

    async def redraw(self, tournament_ids: Iterable[str]) -> None:
        """After an erasure, which has changed their people."""
        for tournament_id in tournament_ids:
            with suppress(RefusalError):
                await self.act(tournament_id, _mark_changed)

    async def take_up(self, knows_erasures: bool) -> None:
        """After a restore, when their messages may show a later state."""
        now, read = self._tables.clock.now(), self.database.read
        operation = _mark_changed if knows_erasures else partial(_doubt_everyone, now=now)
        still_open = (await read(tournaments.open_channels)).values()
        for tournament_id in {*still_open, *await read(tournaments.unpublished, None)}:
            await self.act(tournament_id, operation)

    async def channel_gone(self, tournament_id: str) -> None:
        with suppress(RefusalError):
            await self.act(tournament_id, partial(sign_up.cancel, why="channel_gone", now=self.now))

    async def close(self) -> None:
        await self._tasks.finish()

    def _table_changed(self, match: Match) -> None:
        if match.table.tournament and match.table.result:
            self._scheduler.wake(Job(JOB, match.table.tournament))

    async def _see_to(self, tournament_id: str) -> None:
        """One step. The commit that follows it wakes the job again while more is to be done."""
        try:
            async with self._locks.of(tournament_id):
                (tournament, _), _, _, bound = await self._change(tournament_id, _as_it_is)
        except RefusalError:  # it was deleted
            await self.database.write(wake_ups.clear, Job(JOB, tournament_id))
            return
        now = self.now + WALL_SLACK
        if tournament.stage == "cancelled":
            for table_id in bound:
                await self._tables.act(table_id, _set_free)
        if (due := progress.deleted_at(tournament)) and due <= now:
            await self.database.write(tournaments.delete, tournament_id)
        elif tournament.stage == "playing" and tournament.retry_at <= now:
            for number, sitting in enumerate(tournament.current):
                if sitting.awaits_a_table:
                    await self._seat(tournament, number)
                    break

    async def _seat(self, tournament: Tournament, number: int) -> None:
        thread = await self._find_thread(tournament, number)  # which may take minutes
        if thread is NoThread.CHANNEL_GONE:
            await self.channel_gone(tournament.id)
        elif isinstance(thread, NoThread):
            await self.act(tournament.id, partial(progress.note_refusal, now=self.now))
        else:
            async with self._locks.of(tournament.id):
                take = partial(progress.take_thread, number=number, thread=thread)
                seen = (await self._change(tournament.id, take)).seen
                if seen.tournament.stage == "playing":
                    await self._begin(seen, number)

    async def _begin(self, seen: TournamentView, number: int) -> None:
        tournament = seen.tournament
        sitting, thread = tournament.current[number], tournament.threads[number]
        if not sitting.awaits_a_table:
            return
        game, options = tournament.game, tournament.options
        plan = Plan(
            sitting.key,
            game,
            new_seed(),
            options,
            "tournament",
            tournament=tournament.id,
            language=tournament.language,
            in_doubt=tournament.in_doubt,
        )
        seated = (seen.people[player] for player in sitting.players)
        visitors = [Visitor(it.user, it.name or "") for it in seated if it.user]
        channel = Channel(tournament.guild, thread, "public_thread", tournament.channel)
        with suppress(ChannelTakenError):  # just before it was reserved; the next try finds another
            await self._tables.begin(plan, channel, visitors)

    async def _change(self, tournament_id: str, operation: Operation) -> _Commit:
        return await self._commit(lambda db: self._apply(db, tournament_id, operation))

    async def _commit(self, change: Callable[[Connection], Awaitable[_Commit]]) -> _Commit:
        async def commit() -> _Commit:
            done = await self.database.write(change)
            if done.is_changed:
                self.on_changed(done.seen)
            if done.wake_up:
                self._scheduler.expect(done.wake_up)
            return done

        # A cancelled commit still commits, so it must still be shown.
        return await asyncio.shield(self._tasks.run(commit()))

    async def _apply(self, db: Connection, tournament_id: str, operation: Operation) -> _Commit:
        before = await _load(db, tournament_id)
        tournament = deepcopy(before)
        operation(tournament)
        tables = await tournaments.tables_of(db, tournament)
        gone = await tournaments.gone_from(db, tournament_id)
        progress.advance(
            tournament, progress.Facts(self.now + WALL_SLACK, tables, gone, new_seed())
        )
        if is_changed := tournament != before:
            tournament.revision = before.revision + 1
            await tournaments.save(db, tournament, before)
        if (tournament.stage, len(tournament.rounds)) != (before.stage, len(before.rounds)):
            rounds = len(tournament.rounds)
            log.info("tournament %s: %s, round %d", tournament_id, tournament.stage, rounds)
        job, due = Job(JOB, tournament_id), progress.wake_at(tournament, tables)
        wake_up = None if due is None else WakeUp(job, due, "wall")
        await (wake_ups.put(db, wake_up) if wake_up else wake_ups.clear(db, job))
        seen = await tournaments.with_people(db, tournament)
        return _Commit(seen, is_changed, wake_up, progress.still_bound(tables))


async def _load(db: Connection, tournament_id: str) -> Tournament:
    if (tournament := await tournaments.load(db, tournament_id)) is None:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    return tournament


async def _view(db: Connection, tournament_id: str) -> TournamentView:
    return await tournaments.with_people(db, await _load(db, tournament_id))


def _as_it_is(tournament: Tournament) -> None:
    pass


def _mark_changed(tournament: Tournament) -> None:
    tournament.revision += 1


def _doubt_everyone(tournament: Tournament, now: float) -> None:
    _mark_changed(tournament)
    for entrant in tournament.entrants:
        entrant.in_doubt_since = now


def _withdraw(tournament: Tournament, player: int | None) -> None:
    with suppress(RefusalError):  # they are out already, or it has just ended
        sign_up.withdraw(tournament, player)


def _set_free(match: Match) -> None:
    """It goes on as an ordinary game. Voiding it would let an organiser escape a loss."""
    match.table.kind, match.table.tournament = None, ""
