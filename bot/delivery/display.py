"""All the messages of one table, and which of them a change or a click concerns."""

from contextlib import suppress
from functools import partial

from bot.delivery import wire
from bot.delivery.board import Board
from bot.delivery.faults import DeliveryError, Fault, request
from bot.delivery.notices import Notices
from bot.delivery.panels import Panels
from bot.delivery.reply import Reply
from bot.delivery.stage import Stage
from bot.screens.screen import Action
from engine.model import schedule
from engine.model.match import Match
from engine.services.tables import unname
from engine.storage import messages

# A run of AI moves is shown as one edit, unless it takes longer than this.
AI_PATIENCE = 0.3

_ONLY_ON_BOARDS = {Action.MORE, Action.JOIN}
_ON_PANELS = {Action.MOVE, Action.PICK, Action.ANSWER, Action.BACK, Action.RESUME}


class Display:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.board = board = Board(stage, on_shown=self._board_shown)
        self._notices = Notices(stage, lambda: board.handle)
        self._panels: dict[int, Panels] = {}
        self._revision_requested = 0
        self._panels_drawn_for: object = None
        stage.on_rest = self._rested

    def changed(self, match: Match) -> None:
        stage = self.stage
        stage.match = match
        if not schedule.automatic_move(match, stage.tables.clock.now()):
            self.refresh()
        elif not stage.is_waiting_for("ai"):
            stage.later("ai", AI_PATIENCE, self.refresh)

    def close(self) -> None:
        """The collector seldom looks at old objects, so their circles are cut by hand."""
        self.stage.stop()
        for lane in self.stage.lanes:
            lane.close()
        self.stage.on_rest = self.board.on_shown = lambda: None

    def refresh(self) -> None:
        """Bring every message up to date. One that already is costs no request."""
        stage = self.stage
        stage.cancel("ai")
        self._revision_requested = stage.table.revision
        self.board.changed()
        for person in stage.match.people.values():
            if person.user:
                self._panels_of(person.user)
        if stage.posted or self.board.failure:
            self._refresh_panels()
        self._rested()

    async def clicked(self, reply: Reply) -> None:
        """Take the token of a click or a command. Call it before making the change."""
        await self.stage.load()
        handle, panels = self.board.handle, self._panels_of(reply.user)
        on_board = handle is not None and handle.message == reply.clicked
        is_known = on_board or (panels and panels.handle_of(reply.clicked))
        actions = set() if is_known else self._actions_on_clicked(reply)
        self.board.clicked(reply.token if on_board else None)
        if panels:
            panels.clicked(reply, is_panel=bool(actions & _ON_PANELS))
        is_a_board = not reply.is_private and bool(actions & _ONLY_ON_BOARDS)
        if handle and is_a_board and not self.board.lane.is_busy:
            self.stage.tasks.start(_remove_clicked(reply))

    def mend(self, reply: Reply) -> None:
        """After a stale click, which may mean that an old edit landed late on its message."""
        message, panels = reply.interaction.message, self._panels_of(reply.user)
        handle = (panels and panels.handle_of(reply.clicked)) or self.board.handle
        shown = handle.shown if handle and handle.message == reply.clicked else None
        if message and handle and shown and not wire.shows(message, shown):
            handle.doubt()
        # After a restored backup, any panel may be ahead of what is recorded of it.
        for person in self.stage.match.people.values():
            if person.user and (theirs := self._panels_of(person.user)):
                theirs.doubt_if_unseen()
        self.refresh()

    async def open_panel(self, reply: Reply) -> None:
        if panels := self._panels_of(reply.user):
            await panels.open(reply)

    async def shown(self) -> Fault | None:
        """Wait for the board, and say what kept it from Discord, if anything did."""
        await self.stage.load()
        await self.board.lane.rested()
        return self.board.failure

    def forget(self, players: set[int]) -> None:
        unname(self.stage.match, players)
        self.close_panels(players)
        self.refresh()

    def close_panels(self, players: set[int]) -> None:
        for player in players & self._panels.keys():
            self.stage.tasks.start(self._panels.pop(player).close())

    def _panels_of(self, user: int) -> Panels | None:
        person = next((p for p in self.stage.match.people.values() if p.user == user), None)
        if person and person.id not in self._panels:
            self._panels[person.id] = Panels(self.stage, person.id, user)
        return self._panels[person.id] if person else None

    def _refresh_panels(self) -> None:
        self._panels_drawn_for = (self.stage.match, self.stage.url)
        for panels in self._panels.values():
            panels.changed()

    def _board_shown(self) -> None:
        self._notices.request()
        if self._panels_drawn_for != (self.stage.match, self.stage.url):
            self._refresh_panels()

    def _actions_on_clicked(self, reply: Reply) -> set[Action]:
        """Read from the message itself, since a click's custom_id can name any table."""
        message = reply.interaction.message
        controls = wire.controls_of(message) if message else []
        return {control.action for control in controls if control.table == self.stage.table.id}

    def _rested(self) -> None:
        stage, table = self.stage, self.stage.table
        is_shown = self.board.failure is None or table.status == "over"
        if stage.is_settled and is_shown and self._revision_requested == table.revision:
            mark = partial(messages.mark_published, table_id=table.id, revision=table.revision)
            stage.tables.database.write_with_next(table.id, mark)


async def _remove_clicked(reply: Reply) -> None:
    """A second board, such as one that a restored backup knows nothing of."""
    if await reply.acknowledge():
        with suppress(DeliveryError):
            await request(reply.interaction.delete_original_response())
