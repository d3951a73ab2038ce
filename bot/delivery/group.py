"""The messages of one owner, such as a table: which they are, and whether all are current."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial

from bot.delivery.updater import Activity, Updater
from bot.discord_api.errors import Fault, RequestError
from bot.discord_api.sender import Sender
from engine.storage import messages
from engine.storage.database import Database
from engine.storage.messages import Life, Posted
from engine.tasks import Tasks


class MessageGroup:
    """An owner's stored messages, and the updaters and timers that keep them current.

    A commit marks its owner unpublished. The mark goes once every updater is done, so a restart
    finishes whatever was left.
    """

    def __init__(self, owner: str, database: Database, sender: Sender, tasks: Tasks) -> None:
        self.owner, self.sender, self.tasks = owner, sender, tasks
        self.revision: int | None = None  # of the owner, that every updater has been asked to show
        self.posted: dict[str, Posted] = {}  # by slot
        self.on_idle: Callable[[], None] = lambda: None
        self._database = database
        self._unsaved: dict[str, Posted | None] = {}
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._loading: asyncio.Lock | None = asyncio.Lock()
        self._sweeper = _Sweeper(self)
        self.updaters: list[Updater] = [self._sweeper]

    @property
    def is_idle(self) -> bool:
        """Nothing more will happen by itself."""
        active = (Activity.RUNNING, Activity.RETRYING)
        pending = self._timers or self._unsaved or (self._loading and self._loading.locked())
        return not pending and not any(updater.activity in active for updater in self.updaters)

    async def load(self) -> None:
        if lock := self._loading:
            async with lock:
                if self._loading:
                    self.posted = await self._database.read(messages.of_owner, self.owner)
                    self._loading = None
                    self._sweep()

    def record(self, slot: str, posted: Posted | None) -> None:
        """It is stored by the next `save`."""
        self._unsaved[slot] = posted
        if posted:
            self.posted[slot] = posted
        else:
            self.posted.pop(slot, None)

    def note_buttons(self, slot: str, buttons: int) -> None:
        """Stored with the next commit, since it is not worth one of its own."""
        if (posted := self.posted.get(slot)) and posted.buttons != buttons:
            posted = self.posted[slot] = posted._replace(buttons=buttons)
            if slot in self._unsaved:  # which is written after the note
                self._unsaved[slot] = posted
            change = partial(messages.note_buttons, owner=self.owner, slot=slot, posted=posted)
            self._database.write_with_next((self.owner, slot), change)

    def retire(self, slot: str) -> None:
        """Empty a slot, and have its message deleted."""
        if (posted := self.posted.get(slot)) and posted.message:
            self.record(f"old:{posted.message}", posted._replace(life=Life.OLD))
            self._sweep()
        self.record(slot, None)

    def forget(self, slot: str) -> None:
        """Let go of a slot that the database has erased."""
        self.posted.pop(slot, None)
        self._unsaved.pop(slot, None)

    async def save(self) -> None:
        if slots := dict(self._unsaved):
            await self._database.write(messages.change, self.owner, slots)
            self._unsaved = {k: v for k, v in self._unsaved.items() if slots.get(k, False) != v}

    def later(self, key: Hashable, delay: float, callback: Callable[[], object]) -> None:
        """Set a timer, unless one with this key is set."""

        def ring() -> None:
            del self._timers[key]
            callback()
            self.note_if_published()

        if key not in self._timers:
            self._timers[key] = asyncio.get_running_loop().call_later(delay, ring)

    def cancel(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def prompt(self) -> None:
        """Try again whatever has failed."""
        for updater in self.updaters:
            updater.prompt()

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for updater in self.updaters:
            updater.cancel_retry()

    def note_if_published(self) -> None:
        is_done = self.is_idle and all(
            updater.activity is Activity.DONE for updater in self.updaters
        )
        if is_done and self.revision is not None:
            mark = partial(messages.mark_published, owner=self.owner, revision=self.revision)
            self._database.write_with_next(self.owner, mark)
        if self.is_idle:
            self.on_idle()

    def _sweep(self) -> None:
        if any(posted.life is Life.OLD for posted in self.posted.values()):
            self._sweeper.request()


class _Sweeper(Updater):
    """Deletes a group's old messages."""

    def __init__(self, group: MessageGroup) -> None:
        super().__init__(f"table {group.owner}: old messages", group.tasks, group.note_if_published)
        self._group = group

    async def work(self) -> None:
        try:
            await self._delete_all()
        finally:
            await self._group.save()

    async def _delete_all(self) -> None:
        group = self._group
        for slot, posted in list(group.posted.items()):
            if posted.life is Life.OLD:
                try:
                    await group.sender.delete(posted.channel, posted.message)
                except RequestError as error:
                    if error.fault.is_passing or error.fault is Fault.BLOCKED:
                        raise
                group.record(slot, None)
