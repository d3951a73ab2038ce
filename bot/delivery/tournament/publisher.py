"""Keeps each open tournament's messages in memory, and tells them what has changed."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from bot.delivery.group import MessageGroup
from bot.delivery.publisher import SHUTDOWN_PATIENCE, Shown
from bot.delivery.tournament.messages import TournamentMessages
from bot.discord_api.replies import Reply
from bot.discord_api.sender import Sender
from engine.model.refusals import RefusalError
from engine.model.tournament.state import TournamentView
from engine.services.tournaments import Tournaments
from engine.storage import tournaments
from engine.storage.messages import Life
from engine.tasks import Tasks


class TournamentPublisher:
    """Follows every change to every tournament, and what happens in their channels."""

    def __init__(self, service: Tournaments, sender: Sender) -> None:
        self._service = service
        self._sender = sender
        self._tasks = Tasks()
        self._cache: dict[str, TournamentMessages] = {}
        self._open: dict[int, str] = {}  # by channel
        self._is_closed = False
        service.on_changed = self._changed

    async def open(self) -> None:
        self._open = await self._service.database.read(tournaments.open_channels)

    async def close(self) -> None:
        self._is_closed = True
        await self._tasks.finish(SHUTDOWN_PATIENCE)
        for found in self._cache.values():
            found.group.stop()

    def open_in(self, channel: int) -> str | None:
        return self._open.get(channel)

    async def clicked(self, tournament_id: str, reply: Reply) -> None:
        """Take the click's token, and try again whatever has failed. Call it before the change."""
        found = await self._get(tournament_id)
        found.group.prompt()
        if (ref := found.board.ref) and ref.message == reply.clicked:
            ref.offer(reply.token)
        self._let_go(tournament_id)

    async def url_of(self, tournament_id: str) -> str:
        url = (await self._get(tournament_id)).url
        self._let_go(tournament_id)
        return url

    async def show(self, tournament_id: str, at_the_bottom: bool = False) -> Shown:
        """Wait until the sign-up or the standings are current, or have failed to be."""
        found = await self._get(tournament_id)
        found.group.prompt()
        if at_the_bottom:
            found.board.move_down()
        found.refresh()
        await found.board.wait()
        if found.board.life is Life.REFUSED:
            await self._service.channel_gone(tournament_id)
        return Shown(found.url, found.board.failure)

    async def catch_up(self, guild: int | None = None) -> None:
        """Finish what a crash, a lost connection or a lost permission left unpublished."""
        for tournament_id in await self._service.database.read(tournaments.unpublished, guild):
            with suppress(RefusalError):
                found = await self._get(tournament_id)
                found.group.prompt()
                self._changed(found.seen)

    async def messages_deleted(self, channel: int, deleted: Collection[int]) -> None:
        if tournament_id := self.open_in(channel):
            with suppress(RefusalError):
                slot = (await self._get(tournament_id)).board
                await slot.wait()
                if slot.ref and slot.ref.message in deleted:
                    slot.deleted()

    def removed_from(self, guild: int) -> None:
        """Nothing more can be shown there, and its data will be deleted."""
        for tournament_id, found in list(self._cache.items()):
            if found.seen.tournament.guild == guild:
                self._cache.pop(tournament_id).group.stop()

    def _changed(self, seen: TournamentView) -> None:
        tournament = seen.tournament
        if not tournament.is_over:
            self._open[tournament.channel] = tournament.id
        elif self._open.get(tournament.channel) == tournament.id:
            del self._open[tournament.channel]
        if not self._is_closed:
            self._cached(seen).refresh()

    def _let_go(self, tournament_id: str) -> None:
        """One that is over is not kept, since no erasure would reach the names that it holds."""
        found = self._cache.get(tournament_id)
        if found and found.seen.tournament.is_over and found.group.is_idle:
            del self._cache[tournament_id]

    async def _get(self, tournament_id: str) -> TournamentMessages:
        found = self._cache.get(tournament_id)
        found = found or self._cached(await self._service.get(tournament_id))
        await found.group.load()
        return found

    def _cached(self, seen: TournamentView) -> TournamentMessages:
        tournament = seen.tournament
        if tournament.id not in self._cache:
            group = MessageGroup(tournament.id, self._service.database, self._sender, self._tasks)
            group.on_idle = partial(self._let_go, tournament.id)
            self._cache[tournament.id] = TournamentMessages(seen, group)
        found = self._cache[tournament.id]
        if tournament.revision >= found.seen.tournament.revision:
            found.seen = seen
        return found
