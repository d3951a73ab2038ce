"""One message: work out what it should show, compare, and make the request between the two."""

import logging
from abc import abstractmethod
from enum import Enum, auto

from bot.delivery.group import MessageGroup
from bot.delivery.updater import Updater
from bot.discord_api.errors import Fault, RequestError
from bot.discord_api.limits import Priority
from bot.discord_api.message_ref import MessageRef
from bot.screens.screen import Screen
from engine.storage.messages import Life, Posted

# An edit that got no answer may land after a newer one, so the newest is sent once more.
SECOND_LOOK = 30

log = logging.getLogger(__name__)


class Want(Enum):
    """How far a slot will go to show its screen."""

    NOTHING = auto()
    EDIT = auto()  # a message that is gone stays gone
    EDIT_OR_POST = auto()


class Slot(Updater):
    """A place for one message. A subclass says what it wants, and draws the screen."""

    priority = Priority.BOARD

    def __init__(self, group: MessageGroup, name: str, audience: int | None = None) -> None:
        label = f"table {group.owner}: {name.partition(':')[0]}"
        super().__init__(label, group.tasks, group.note_if_published)
        self.group, self.name, self.audience = group, name, audience
        self._ref: MessageRef | None = None
        self._rejected: Screen | None = None
        self._needs_second_look = False
        group.updaters.append(self)

    @abstractmethod
    async def wanted(self) -> Want: ...

    @abstractmethod
    def draw(self) -> Screen: ...

    @abstractmethod
    async def channel(self) -> int:
        """Where to post."""

    @abstractmethod
    def gives_up_on(self, fault: Fault) -> bool:
        """Whether to try no more after this fault. The slot's life is then `refused`."""

    @property
    def life(self) -> Life | None:
        posted = self.group.posted.get(self.name)
        return posted.life if posted else None

    @property
    def ref(self) -> MessageRef | None:
        if self._ref is None and self.life in (Life.LIVE, Life.MOVING):
            self._ref = MessageRef(self.audience, *self.group.posted[self.name][:2])
        return self._ref

    def become(self, name: str, prefix: str) -> None:
        """Stand for the message of this name, and retire the others whose names have the prefix."""
        if name != self.name:
            self.name, self._ref = name, None
        for other in [it for it in self.group.posted if it.startswith(prefix) and it != name]:
            self.group.retire(other)

    def set_life(self, life: Life) -> None:
        self.group.record(self.name, self.group.posted[self.name]._replace(life=life))

    def doubt(self) -> None:
        """The message may not show what was last sent, so the next run sends it again."""
        if self.ref:
            self.ref.shown = None

    async def work(self) -> None:
        await self.group.load()
        try:
            want = await self.wanted()
            if want is not Want.NOTHING and self.life not in (Life.REFUSED, Life.EXPLAINED):
                await self.show(want)
        except RequestError as error:
            if not self.gives_up_on(error.fault):
                raise
            log.warning("%s: giving up: %s", self._label, error)
            posted = self.group.posted.get(self.name, Posted(0, 0))
            self.group.record(self.name, posted._replace(life=Life.REFUSED))
            self._ref = None
        finally:
            await self.group.save()

    async def show(self, want: Want) -> None:
        screen = self.draw()
        if screen == self._rejected:
            raise RequestError(Fault.REJECTED, "not sent again unchanged")
        try:
            # A moving message's successor may be posted already. Only posting again can find it.
            if self.life is Life.MOVING or not (await self._edit(screen) or want is Want.EDIT):
                await self._post(screen)
        except RequestError as error:
            if error.fault is Fault.REJECTED:
                self._rejected = screen
            raise

    async def _edit(self, screen: Screen) -> bool:
        """False if there is no message that can be edited."""
        if (ref := self.ref) is None or ref.is_gone:
            return False
        if ref.shown == screen:
            return True
        try:
            await self.group.sender.edit(ref, screen, self.priority)
        except RequestError as error:
            self._needs_second_look |= error.fault is Fault.NO_ANSWER
            ref.is_gone = error.fault is Fault.MESSAGE_GONE
            if error.fault in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                return False
            raise
        if self._needs_second_look:
            self._needs_second_look = False
            self.group.cancel(self)
            self.group.later(self, SECOND_LOOK, self._look_again)
        return True

    async def _post(self, screen: Screen) -> None:
        group, old = self.group, self.ref
        if old:
            self.set_life(Life.MOVING)
            await group.save()
        channel = (old and old.channel) or await self.channel()
        key = (group.owner, self.name, old and old.message)
        self._ref = await group.sender.post(channel, self.audience, screen, key, self.priority)
        if old and self.audience is None:
            group.retire(self.name)
        group.record(self.name, Posted(channel, self._ref.message))
        if self._ref.shown is None:
            self.request()

    def _look_again(self) -> None:
        self.doubt()
        self.request()
