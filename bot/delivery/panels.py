"""One person's panels at one table: the DM, and the ephemeral one that they last used."""

from contextlib import suppress
from zlib import crc32

import msgspec

from bot.delivery import urgency
from bot.delivery.courier import nonce_for
from bot.delivery.faults import DeliveryError, Fault
from bot.delivery.handle import Handle
from bot.delivery.limiter import Priority
from bot.delivery.reply import Reply
from bot.delivery.stage import Stage
from bot.readers import reader_at
from bot.screens.registry import SCREENS
from bot.screens.screen import Button, Screen, Select
from bot.screens.table.panel import dms_closed, panel
from engine.model.table import Person
from engine.storage.messages import Posted

BEHIND = 16  # messages on their way at once, where a thousand tables need about five
BATCH_DELAY = 15

_CLOSED, _CLOSED_AND_TOLD = Posted(0, 0, 0), Posted(0, 0, 1)
_UNREACHABLE = (Fault.DMS_CLOSED, Fault.BLOCKED, Fault.CHANNEL_GONE, Fault.MEMBER_GONE)


class Panels:
    def __init__(self, stage: Stage, player: int, user: int) -> None:
        self._stage = stage
        self._player = player
        self.user = user
        self._slot = f"dm:{player}"
        self._dm: Handle | None = None
        self._ephemeral: Handle | None = None
        self._last_cue: object = None
        self._is_in_use = False
        self._last_reply: Reply | None = None
        self._last_drawn: Screen | None = None
        self._rejected: Screen | None = None
        self._dm_lane = stage.lane("a DM panel", self._publish_dm)
        self._ephemeral_lane = stage.lane("an ephemeral panel", self._publish_ephemeral)

    def changed(self) -> None:
        """While the bot is behind, a panel that nobody is waiting on is updated in batches."""
        cue = urgency.cue(self._stage.match, self.user, self._is_in_use)
        is_urgent, self._last_cue = cue is not None and cue != self._last_cue, cue
        if is_urgent or len(self._stage.tasks) < BEHIND:
            self._request()
        else:
            self._put_off()

    def _put_off(self) -> None:
        """The timer also keeps the table unpublished, so that a restart finishes the edit."""
        if not self._stage.is_waiting_for(self._slot):
            self._stage.later(self._slot, BATCH_DELAY, self._request)

    def _request(self) -> None:
        self._stage.cancel(self._slot)
        if self._ephemeral:
            self._ephemeral_lane.request()
        if SCREENS[self._stage.table.game_id].deals_hands and self._stage.match.state is not None:
            self._dm_lane.request()

    def clicked(self, reply: Reply, is_panel: bool) -> None:
        """A panel that is clicked becomes the live one, however old it is."""
        self._is_in_use = reply.is_private
        posted = self._stage.posted.get(self._slot)
        if SCREENS[self._stage.table.game_id].deals_hands and posted in (None, _CLOSED):
            self._last_reply = reply
            if posted:
                self._dm_lane.request()
        if not reply.is_private or reply.clicked is None:
            return
        handle = self.handle_of(reply.clicked)
        if handle is None and is_panel:
            handle = self._ephemeral = Handle(self.user, None, reply.clicked)
        if handle:
            handle.offer(reply.token)

    def doubt_if_unseen(self) -> None:
        if (handle := self._dm_handle()) and handle.shown is None:
            handle.doubt()

    def handle_of(self, message: int | None) -> Handle | None:
        handles = (self._dm_handle(), self._ephemeral)
        return next((handle for handle in handles if handle and handle.message == message), None)

    async def open(self, reply: Reply) -> None:
        self._is_in_use = True
        self._ephemeral = await reply.private(self._screen()) or self._ephemeral
        self._request()

    async def close(self) -> None:
        """For someone forgotten: take the buttons off their panels, and keep no way to them."""
        stage = self._stage
        stage.cancel(self._slot)
        await stage.load()
        for lane in (self._dm_lane, self._ephemeral_lane):
            await lane.rested()
            lane.stop()
            stage.lanes.remove(lane)
        handles = [handle for handle in (self._dm_handle(), self._ephemeral) if handle]
        stage.forget(self._slot, [handle.message for handle in handles])
        for handle in handles:
            with suppress(DeliveryError):
                await stage.courier.edit(handle, self._screen, Priority.PANEL)

    def _screen(self) -> Screen:
        stage = self._stage

        def draw() -> Screen:
            seen = stage.view_for(self.user)
            return panel(reader_at(seen), seen, stage.url)

        return stage.drawn(self.user, draw)

    def _dm_screen(self) -> Screen:
        self._last_drawn = self._screen()
        return self._last_drawn

    def _person(self) -> Person:
        return self._stage.match.people.get(self._player, Person(self._player, None, None))

    def _dm_handle(self) -> Handle | None:
        posted = self._stage.posted.get(self._slot)
        if posted and posted.message and not self._dm:
            self._dm = Handle(self.user, posted.channel, posted.message)
        return self._dm

    async def _publish_ephemeral(self) -> None:
        if not (handle := self._ephemeral):
            return
        try:
            await self._stage.edit(handle, self._screen, Priority.PANEL, self._ephemeral_lane)
        except DeliveryError as error:
            if error.is_passing:
                raise
            if self._ephemeral is handle:
                self._ephemeral = None

    async def _publish_dm(self) -> None:
        stage = self._stage
        if stage.posted.get(self._slot) not in (_CLOSED, _CLOSED_AND_TOLD):
            try:
                await self._edit_or_post_dm()
            except DeliveryError as error:
                if error.fault is Fault.REJECTED:
                    self._rejected = self._last_drawn
                if error.fault not in _UNREACHABLE:
                    raise
                self._dm = None
                stage.record(self._slot, _CLOSED)
        if stage.posted.get(self._slot) == _CLOSED:
            await self._tell_dms_are_closed()

    async def _edit_or_post_dm(self) -> None:
        stage, handle = self._stage, self._dm_handle()
        wants_dms = self._person().dms and self._person().user is not None
        if not (wants_dms or (handle and handle.has_token)):
            return
        if handle and not (handle.has_token or self._is_worth_a_request(handle)):
            return
        if self._dm_screen() == self._rejected:
            return
        if handle:
            try:
                await self._edit_dm(handle)
                return
            except DeliveryError as error:
                if error.fault not in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                    raise
        if stage.table.status == "playing" and stage.match.seat_of(self.user) is not None:
            await self._post_dm(handle)

    def _is_worth_a_request(self, handle: Handle) -> bool:
        """Without a token an edit counts against the global limit, so it must bring new buttons."""
        stage = self._stage
        if handle.is_doubted:
            return True
        is_known = handle.shown is not None or not stage.was_interrupted
        if is_known and stage.posted[self._slot].serial == buttons_of(self._screen()):
            return False
        is_called_for = urgency.is_called_for(stage.match, self.user, self._person().pings)
        if stage.courier.limiter.is_busy and not is_called_for:
            self._put_off()
            return False
        return True

    async def _edit_dm(self, handle: Handle) -> None:
        stage = self._stage
        posted = stage.posted[self._slot]
        try:
            await stage.edit(handle, self._dm_screen, Priority.PANEL, self._dm_lane)
        finally:
            stage.note(self._slot, posted._replace(serial=buttons_of(handle.shown)))

    async def _post_dm(self, old: Handle | None) -> None:
        stage = self._stage
        channel = (old and old.channel) or await stage.courier.open_dm(self.user)
        nonce = nonce_for(stage.table.id, self._slot, old and old.message)
        handle = await stage.courier.post(
            channel, self.user, self._dm_screen(), nonce, Priority.PANEL
        )
        if early := self.handle_of(handle.message):
            # It was clicked before Discord had said which message it is. Two lanes would race.
            early.channel, handle, self._ephemeral = channel, early, None
        self._dm, self._last_reply = handle, None
        stage.record(self._slot, Posted(channel, handle.message, buttons_of(handle.shown)))
        if early or handle.shown is None:
            await self._ephemeral_lane.rested()
            self._dm_lane.request()

    async def _tell_dms_are_closed(self) -> None:
        """With the token of their last click, or else at their next."""
        reply, self._last_reply = self._last_reply, None
        if reply and reply.token.is_fresh and self._stage.table.status == "playing":
            seen = self._stage.view_for(self.user)
            hint = dms_closed(reader_at(seen), seen)
            if await reply.private(hint):
                self._stage.record(self._slot, _CLOSED_AND_TOLD)


def buttons_of(screen: Screen | None) -> int:
    """A checksum of the controls, leaving out the link, which changes whenever the board moves."""
    if screen is None:
        return -1
    controls = [
        row if isinstance(row, Select) else [item for item in row if isinstance(item, Button)]
        for row in screen.rows
    ]
    return crc32(msgspec.msgpack.encode(controls))
