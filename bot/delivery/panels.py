"""One person's panels at one table: the DM, and the ephemeral one that they last used."""

import asyncio
import re
from contextlib import suppress
from zlib import crc32

import msgspec

from bot.delivery.slot import Slot, Want
from bot.delivery.source import TableSource
from bot.discord_api.errors import Fault, RequestError
from bot.discord_api.limits import Priority
from bot.discord_api.message_ref import MessageRef
from bot.discord_api.replies import Reply
from bot.readers import reader_at
from bot.screens.registry import SCREENS, has_dms
from bot.screens.screen import Button, Screen, Select
from bot.screens.table.closed_panel import closed_panel
from bot.screens.table.panel import dms_closed
from bot.screens.table.slow_panel import dm_panel, ephemeral_panel
from engine.model.match import TableView
from engine.model.schedule import HOUR
from engine.storage.messages import UNKNOWN, Life

ASK_AGAIN = 15  # for a share of the global limit
LAST_EDIT = 10  # seconds before a panel's token runs out
_TIME = re.compile(r"<t:(\d+):\w>")


class Panel(Slot):
    """A message that shows one person their secrets."""

    priority = Priority.PANEL

    def __init__(self, source: TableSource, name: str, user: int) -> None:
        super().__init__(source.group, name, user)
        self._source, self._user = source, user

    async def channel(self) -> int:
        return await self.group.sender.open_dm(self._user)

    def draw(self) -> Screen:
        seen, public = self._views()
        return self._source.offer(ephemeral_panel(reader_at(seen), seen, public, self._source.url))

    def _views(self) -> tuple[TableView, TableView]:
        """Its reader's and the channel's, which only a slow game's panel draws from."""
        seen = self._source.view_for(self._user)
        return seen, self._source.view_for(None) if seen.table.is_slow else seen

    async def close(self) -> None:
        """For someone forgotten: take the buttons off, and keep no way to the message."""
        await self.group.load()
        await self.wait()
        ref = self.ref
        self.cancel_retry()
        self.group.cancel(self)
        self.group.cancel(self.name)
        self.group.updaters.remove(self)
        self.group.forget(self.name)
        if ref and ref.shown != (screen := self.draw()):
            with suppress(RequestError):
                await self.group.sender.edit(ref, screen, self.priority)


class EphemeralPanel(Panel):
    """It is never stored, and lasts only as long as its token.

    One that it leaves behind is closed, or it would go on showing a bid that has been changed.
    """

    def __init__(self, source: TableSource, user: int) -> None:
        super().__init__(source, "panel", user)
        self._left_behind: list[MessageRef] = []
        # Not one of the group's timers, since the table is published meanwhile.
        self._last_edit: asyncio.TimerHandle | None = None

    def follow(self, ref: MessageRef | None) -> None:
        """Keep this message current from now on."""
        old, self._ref = self._ref, ref
        if ref and old and old.message != ref.message:
            self._left_behind.append(old)
            self.request()

    def cancel_retry(self) -> None:
        super().cancel_retry()
        if self._last_edit:
            self._last_edit.cancel()

    async def work(self) -> None:
        await super().work()
        await self._close_those_left_behind()
        if self._last_edit:
            self._last_edit.cancel()
        if self.ref and self.ref.has_token and self._shows_a_choice_that_can_change():
            delay = self.ref.seconds_left - LAST_EDIT
            self._last_edit = asyncio.get_running_loop().call_later(delay, self._leave_behind)

    async def wanted(self) -> Want:
        return Want.EDIT if self.ref and self.ref.has_token else Want.NOTHING

    def gives_up_on(self, fault: Fault) -> bool:
        return False

    async def show(self, want: Want) -> None:
        ref = self.ref
        try:
            await super().show(want)
        except RequestError as error:
            if error.fault.is_passing:
                raise
        if self.ref is ref and ref and ref.shown is None:
            self.follow(None)

    def draw_closed(self) -> Screen:
        """For a message that it has left behind."""
        seen = self._source.view_for(self._user)
        return closed_panel(reader_at(seen), seen)

    def _shows_a_choice_that_can_change(self) -> bool:
        match = self._source.match
        seat = match.seat_of(self._user)
        if seat is None or match.table.status != "playing" or seat in match.table.waiting:
            return False
        return bool(match.rules.moves(match.state, seat))

    def _leave_behind(self) -> None:
        # A click that changed nothing may have brought a new token.
        if self.ref and self.ref.seconds_left < 2 * LAST_EDIT:
            self._left_behind.append(self.ref)
            self.follow(None)
        self.request()

    async def _close_those_left_behind(self) -> None:
        while self._left_behind:
            old = self._left_behind[0]
            if old.has_token and not (self.ref and self.ref.message == old.message):
                try:
                    await self.group.sender.edit(old, self.draw_closed(), self.priority)
                except RequestError as error:
                    if error.fault.is_passing:
                        raise
            self._left_behind.remove(old)


class DmPanel(Panel):
    """One DM for a game. Someone whose DMs are closed is told once where to look instead."""

    def __init__(self, source: TableSource, player: int, user: int) -> None:
        super().__init__(source, f"dm:{player}", user)
        self.ephemeral = EphemeralPanel(source, user)
        self._player = player
        self._last_reply: Reply | None = None

    def clicked(self, reply: Reply) -> None:
        """Keep any click of theirs for as long as its token may be needed to tell them."""
        if self.life in (None, Life.REFUSED) and SCREENS[self._source.table.game_id].deals_hands:
            self._last_reply = reply
            if self.life:
                self.request()

    def draw(self) -> Screen:
        (seen, public), source = self._views(), self._source
        pictures = self.group.sender.has_pictures
        return source.offer(dm_panel(reader_at(seen), seen, public, source.url, pictures))

    def doubt(self) -> None:
        super().doubt()
        self.group.note_buttons(self.name, UNKNOWN)

    async def wanted(self) -> Want:
        match, ref = self._source.match, self.ref
        self.group.cancel(self.name)
        if match.state is None or not has_dms(match.table):
            return Want.NOTHING
        if not (ref and ref.has_token):
            person = match.people.get(self._player)
            is_unheard = any(it.is_unheard for it in match.table.seats if it.player == self._player)
            if is_unheard or not (person and person.user and person.dms):
                return Want.NOTHING
            if ref and (self._source.is_held or not self._is_worth_a_request()):
                return Want.NOTHING
        is_playing = match.table.status == "playing" and match.seat_of(self._user) is not None
        return Want.EDIT_OR_POST if is_playing else Want.EDIT

    def gives_up_on(self, fault: Fault) -> bool:
        return fault in (Fault.DMS_CLOSED, Fault.BLOCKED, Fault.CHANNEL_GONE, Fault.MEMBER_GONE)

    async def work(self) -> None:
        await super().work()
        if self.life is Life.REFUSED:
            await self._explain()
        elif self.life:
            self._last_reply = None

    async def show(self, want: Want) -> None:
        before = self.ref
        try:
            await super().show(want)
        finally:
            self.group.note_buttons(self.name, self._checksum(self.ref.shown if self.ref else None))
        is_replaced = before and self.ref and before.message != self.ref.message
        if (
            before
            and before.channel
            and is_replaced
            and not before.is_gone
            and self._source.table.is_slow
        ):
            # Discord would not edit it, and it would go on showing an old table.
            with suppress(RequestError):
                await self.group.sender.delete(before.channel, before.message)
        early = self.ephemeral.ref
        if early and self.ref and early.message == self.ref.message:
            # It was clicked before Discord had said which message it is. Two slots would race.
            early.channel, self._ref = self.ref.channel, early
            self.ephemeral.follow(None)
            await self.ephemeral.wait()
            self.request()

    def _is_worth_a_request(self) -> bool:
        """With no token, an edit counts against the global limit, so it must bring news."""
        limiter, is_needed = self.group.sender.limiter, self._is_needed()
        # Before the drawing, on which a busy bot would otherwise spend a tenth of its time.
        if not (is_needed or limiter.has_spare()):
            self.group.later(self.name, ASK_AGAIN, self.request)
            return False
        if self.group.posted[self.name].buttons == self._checksum(self.draw()):
            return False
        return is_needed or limiter.take_spare()

    def _checksum(self, screen: Screen | None) -> int:
        return checksum_of(screen, self._source.table.is_slow)

    def _is_needed(self) -> bool:
        """The board cannot offer a decision that several make at once, and a ping leads here."""
        match = self._source.match
        table, seat = match.table, match.seat_of(self._user)
        if table.is_slow and (seat in table.waiting or SCREENS[table.game_id].is_memory_game):
            return True  # a lifted token must leave the DM when it leaves the table
        if seat is None or seat not in table.waiting:
            return table.status == "over"
        is_pinged = table.notice is not None and seat in table.notice.loud
        return len(table.waiting) > 1 or (is_pinged and match.people[self._player].pings)

    async def _explain(self) -> None:
        reply, self._last_reply = self._last_reply, None
        source = self._source
        if not (reply and reply.token.is_fresh and source.table.status == "playing"):
            return
        seen = source.view_for(self._user)
        if await reply.private(dms_closed(reader_at(seen), seen)):
            self.set_life(Life.EXPLAINED)
            await self.group.save()


def checksum_of(screen: Screen | None, is_slow: bool) -> int:
    """Of what is worth an edit: the controls, and in a slow game the text and the picture too.

    It leaves out the link, which changes whenever the board moves. Times count only to the hour,
    or every short outage would redraw every DM.
    """
    if screen is None:
        return UNKNOWN
    controls = [
        row if isinstance(row, Select) else [item for item in row if isinstance(item, Button)]
        for row in screen.rows
    ]
    if not is_slow:
        return crc32(msgspec.msgpack.encode(controls))
    text = _TIME.sub(lambda time: str(int(time[1]) // HOUR), screen.text)
    return crc32(msgspec.msgpack.encode([controls, text, screen.picture and screen.picture.alt]))
