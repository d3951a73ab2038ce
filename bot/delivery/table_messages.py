"""All the slots of one public table, and which of them a change or a click concerns."""

from collections.abc import Callable, Collection
from functools import partial

from bot.delivery.alerts import Alert, AwayPing, Farewell, RematchPing
from bot.delivery.board import Board
from bot.delivery.invites import Calls
from bot.delivery.messages import Messages
from bot.delivery.notices import Ping, ResultPost
from bot.delivery.panels import DmPanel
from bot.delivery.slot import Slot
from bot.delivery.source import TableSource
from bot.delivery.updater import Activity
from bot.discord_api import payload
from bot.discord_api.message_ref import MessageRef
from bot.discord_api.replies import Reply
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from engine.model import alerts
from engine.services.tables import unname

_ONLY_ON_BOARDS = {Action.MORE, Action.JOIN}
_ON_PANELS = {Action.MOVE, Action.PICK, Action.ANSWER, Action.BACK, Action.RESUME}


class TableMessages(Messages):
    """A table's board, pings and result, and each person's panels."""

    def __init__(self, source: TableSource) -> None:
        super().__init__(source)
        self.board = Board(source, self._board_shown)
        self._ping, self._result = Ping(source), ResultPost(source)
        self.calls = Calls(source)
        self._dms: dict[int, DmPanel] = {}  # by player
        self._alerts: dict[str, Alert] = {}
        self._url_shown = ""

    def refresh(self) -> None:
        super().refresh()
        self.board.changed()
        self._refresh_panels()
        self._say_farewell()

    def recheck(self) -> None:
        """Like `refresh`, when a DM may show something else than what is stored of it."""
        self.refresh()
        for dm in self._dms.values():
            if dm.ref and dm.ref.shown is None:
                dm.doubt()

    def clicked(self, reply: Reply) -> None:
        """Any click is a reason to try again, and one on a message brings a token for it."""
        self.group.prompt()
        if self.source.table.held_at is not None:
            self.board.request()
        if dm := self._dm_of(reply.user):
            dm.clicked(reply)
        if (slot := self._slot_of(reply)) and slot.ref:
            slot.ref.offer(reply.token)
            return
        # Read from the message itself, since a click's custom_id can name any table.
        message = reply.interaction.message
        controls = payload.controls_of(message) if message else []
        actions = {it.action for it in controls if it.table == self.source.table.id}
        if dm and message and reply.is_private and actions & _ON_PANELS:
            # A panel that is clicked becomes the live one, however old it is.
            ref = MessageRef(reply.user, None, message.id)
            ref.offer(reply.token)
            dm.ephemeral.follow(ref)
        elif not reply.is_private and actions & _ONLY_ON_BOARDS and self._knows_its_board():
            # A second board, such as one that a restored backup knows nothing of.
            self.group.tasks.start(reply.delete_clicked())

    def mend(self, reply: Reply) -> None:
        """After a stale click, which may mean that an old edit landed late on its message."""
        message, slot = reply.interaction.message, self._slot_of(reply)
        shown = slot.ref.shown if slot and slot.ref else None
        if message and slot and shown and not payload.shows(message, shown):
            slot.doubt()
        self.recheck()

    async def open_panel(self, reply: Reply) -> None:
        if dm := self._dm_of(reply.user):
            dm.ephemeral.follow(await reply.private(dm.ephemeral.draw()) or dm.ephemeral.ref)
            dm.ephemeral.request()

    async def deleted(self, messages: Collection[int]) -> None:
        """Someone has deleted these from the table's channel."""
        for slot in (self.board, self._ping):
            await slot.wait()
            if slot.ref and slot.ref.message in messages:
                slot.deleted()

    def forget(self, players: set[int]) -> None:
        """Some of them may have been in its lobby only, and have left."""
        if players & self.source.match.people.keys():
            self._frames.drop()  # they hold names too
        for player in players & self._dms.keys():
            dm = self._dms.pop(player)
            self.group.tasks.start(dm.close())
            self.group.tasks.start(dm.ephemeral.close())
        if players & self.source.match.people.keys():
            unname(self.source.match, players)
            self.refresh()

    def _dm_of(self, user: int | None) -> DmPanel | None:
        person = next((p for p in self.source.match.people.values() if p.user == user), None)
        if not (person and user):
            return None
        if person.id not in self._dms:
            self._dms[person.id] = DmPanel(self.source, person.id, user)
        return self._dms[person.id]

    def _slot_of(self, reply: Reply) -> Slot | None:
        dm = self._dm_of(reply.user)
        slots = [self.board, dm, dm.ephemeral] if dm else [self.board]
        return next((it for it in slots if it.ref and it.ref.message == reply.clicked), None)

    def _knows_its_board(self) -> bool:
        return self.board.ref is not None and self.board.activity is not Activity.RUNNING

    def _refresh_panels(self) -> None:
        self._url_shown = self.source.url
        for person in self.source.match.people.values():
            self._dm_of(person.user)
        for dm in self._dms.values():
            dm.request()
            if dm.ephemeral.ref:
                dm.ephemeral.request()

    def _board_shown(self, revision: int) -> None:
        """Pings and the result follow the board, so that they never come before it."""
        self._frames.shown(revision)
        self.calls.request()
        self._ping.request()
        self._result.request()
        self._send_alerts()
        table = self.source.table
        # A memory game's board is also redrawn when a token has been shown for long enough.
        fades = table.is_slow and SCREENS[table.game_id].is_memory_game
        if fades or self._url_shown != self.source.url:
            self._refresh_panels()

    def _send_alerts(self) -> None:
        """Few tables ever need these slots, so each is made when it is first concerned."""
        source, table, posted = self.source, self.source.table, self.group.posted
        if table.former_seats or "rematch" in posted:
            self._request("rematch", partial(RematchPing, source))
        pinged = {int(slot.split(":")[1]) for slot in posted if slot.startswith("away:")}
        for seat in pinged.union(alerts.absent(table)):
            self._request(f"away:{seat}", partial(AwayPing, source, seat))
        # One that is still on its way has no row yet, and must hear that it is not needed.
        for slot in self._alerts.values():
            slot.request()

    def _say_farewell(self) -> None:
        """It does not follow the board, which its reader cannot see."""
        source = self.source
        for seat in alerts.out_of_reach(source.table):
            player, user = source.table.seats[seat].player, source.match.user_at(seat)
            if player and user:
                self._request(f"farewell:{seat}", partial(Farewell, source, player, user))

    def _request(self, key: str, make: Callable[[], Alert]) -> None:
        if key not in self._alerts:
            self._alerts[key] = make()
        self._alerts[key].request()
