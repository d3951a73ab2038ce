"""A private table's one ephemeral message, which only tokens reach. It is never stored."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.delivery.messages import Messages
from bot.delivery.panels import EphemeralPanel
from bot.delivery.slot import Want
from bot.delivery.source import TableSource
from bot.discord_api import payload
from bot.discord_api.message_ref import MessageRef
from bot.discord_api.replies import Reply
from bot.readers import reader_at
from bot.screens.private.board import PrivateView, moved_away
from bot.screens.private.registry import private_table
from bot.screens.screen import Action, Screen
from bot.screens.table.log import events_of
from engine.games.game import Event
from engine.model.match import Match
from engine.services.tables import unname
from engine.storage import matches

Facts = Callable[[Match], Awaitable[Any]]

# A page of further moves becomes the table too, since that is where its player is looking.
_ON_THE_TABLE = {Action.MORE, Action.MOVE, Action.PICK}


class PrivateBoard(EphemeralPanel):
    """The message on which a private table is played. It tells `on_shown` each revision."""

    def __init__(
        self, source: TableSource, user: int, facts: Facts | None, on_shown: Callable[[int], None]
    ) -> None:
        super().__init__(source, user)
        self._look_up, self._on_shown = facts, on_shown
        self._facts: Any = None
        self._events: list[Event] = []

    async def prepare(self) -> None:
        """Read what `draw` needs, for the revision that is on show when this returns."""
        source, match = self._source, None
        while match is not source.match:
            match = source.match
            if match.table.status == "over" and not self._events:
                entries = await source.tables.database.report(matches.history, match.table)
                self._events = events_of(entries, match.table)
            if self._look_up:
                self._facts = await self._look_up(match)

    async def wanted(self) -> Want:
        if await super().wanted() is not Want.NOTHING:
            await self.prepare()
        return await super().wanted()

    def draw(self) -> Screen:
        source, pictures = self._source, self.group.sender.has_pictures
        seen, public = source.view_for(self._user), source.view_for(None)
        shown = PrivateView(seen, public, pictures, self._events, self._facts)
        return source.offer(private_table(reader_at(seen), shown))

    def draw_closed(self) -> Screen:
        seen = self._source.view_for(self._user)
        return moved_away(reader_at(seen), seen)

    async def work(self) -> None:
        revision = self._source.table.revision
        await super().work()
        self.group.cancel("redraw")
        if self.ref and self.ref.shown and (due := self.ref.shown.redraw_at) is not None:
            self.group.later("redraw", due - self._source.tables.clock.now(), self.request)
        self._on_shown(revision)


class PrivateMessages(Messages):
    """Keeps current whichever copy of a private table its player last asked for or pressed."""

    def __init__(self, source: TableSource, facts: Facts | None) -> None:
        super().__init__(source)
        user = source.match.people[source.table.host].user or 0
        self._board = PrivateBoard(source, user, facts, self._frames.shown)

    def refresh(self) -> None:
        super().refresh()
        self._board.request()

    def clicked(self, reply: Reply) -> None:
        message, ref = reply.interaction.message, self._board.ref
        if not (message and reply.is_ephemeral and reply.user == self._board.audience):
            return
        self.group.prompt()
        if ref and ref.message == message.id:
            ref.offer(reply.token)
        elif any(
            it.table == self.source.table.id and it.action in _ON_THE_TABLE
            for it in payload.controls_of(message)
        ):
            self._take_over(reply, message.id)
        else:
            return
        reply.is_on_a_table = True

    def mend(self, reply: Reply) -> None:
        """After a stale click, which may mean that an old edit landed late on its message."""
        message, ref = reply.interaction.message, self._board.ref
        shown = ref.shown if ref and ref.message == reply.clicked else None
        if message and shown and not payload.shows(message, shown):
            self._board.doubt()
        self.refresh()

    async def open_panel(self, reply: Reply) -> None:
        """The table shows its player's secrets already."""
        if not reply.is_on_a_table:
            await self.show(reply)

    async def show(self, reply: Reply, in_place: bool = False) -> None:
        """As a new message, or in place of the private page that was clicked."""
        board = self._board
        if in_place and reply.is_on_a_table and board.ref and board.ref.message == reply.clicked:
            return  # a doubled click, whose first has put it there
        if in_place and reply.clicked and reply.is_ephemeral and not reply.is_on_a_table:
            self._take_over(reply, reply.clicked)
            return
        await board.prepare()
        board.follow(await reply.private(board.draw()) or board.ref)
        board.request()

    def forget(self, players: set[int]) -> None:
        if players & self.source.match.people.keys():
            self._board.follow(None)
            self._frames.drop()
            unname(self.source.match, players)

    def _take_over(self, reply: Reply, message: int) -> None:
        ref = MessageRef(reply.user, None, message)
        ref.offer(reply.token)
        self._board.follow(ref)
        self._board.request()
