"""A tournament's messages: its standings, its calls to check in and to play, and its champion."""

from collections.abc import Callable
from functools import partial

from bot.delivery.board import RETURNS_UNPROMPTED
from bot.delivery.group import MessageGroup
from bot.delivery.slot import Slot, Want
from bot.discord_api.errors import Fault, RequestError
from bot.screens.languages import LANGUAGES
from bot.screens.markup import message_link
from bot.screens.reader import Reader
from bot.screens.screen import Screen
from bot.screens.tournament import calls
from bot.screens.tournament.board import board
from engine.model.tournament.state import TournamentView
from engine.storage.messages import Life

_BOARD, _CHAMPION, _CHECK_IN = "board", "champion", "check_in:"  # slots


class TournamentMessages:
    """One tournament's slots, and the revision that they show."""

    def __init__(self, seen: TournamentView, group: MessageGroup) -> None:
        self.seen, self.group = seen, group
        self.board = _Board(self)
        self._check_in = _CheckIn(self)
        self._once: dict[str, _Once] = {}

    @property
    def reader(self) -> Reader:
        return LANGUAGES.reader(self.seen.tournament.language)

    @property
    def url(self) -> str:
        """Of the standings, or of their channel while there are none."""
        tournament, posted = self.seen.tournament, self.group.posted.get(_BOARD)
        return message_link(tournament.guild, tournament.channel, posted.message if posted else 0)

    def refresh(self) -> None:
        tournament = self.seen.tournament
        self.group.revision = tournament.revision
        self.board.request()
        self._check_in.request()
        for number, sitting in enumerate(tournament.current):
            if sitting.is_in_play and not tournament.is_over:
                call = partial(calls.to_table, round_=len(tournament.rounds), number=number)
                self._post_once(f"call:{sitting.table_id}", sitting.thread, call)
        if tournament.stage == "finished":
            self._post_once(_CHAMPION, tournament.channel, calls.champion)

    def _post_once(self, name: str, channel: int, draw: Callable[..., Screen]) -> None:
        if name not in self._once:
            self._once[name] = _Once(self, name, channel, draw)
        self._once[name].request()


class _Board(Slot):
    """The sign-up, which becomes the standings."""

    def __init__(self, messages: TournamentMessages) -> None:
        super().__init__(messages.group, _BOARD)
        self.failure: Fault | None = None
        self._messages = messages
        self._returns = 0
        self._hides_names = False

    def deleted(self) -> None:
        self._returns += 1
        self.move_down()

    def move_down(self) -> None:
        if self.life is Life.LIVE:
            self.set_life(Life.MOVING)
        self.request()

    def prompt(self) -> None:
        self._returns = 0
        super().prompt()

    async def channel(self) -> int:
        return self._messages.seen.tournament.channel

    async def wanted(self) -> Want:
        if self._returns > RETURNS_UNPROMPTED:
            raise RequestError(Fault.BLOCKED, "it keeps being deleted")
        return Want.EDIT if self._messages.seen.tournament.is_over else Want.EDIT_OR_POST

    def draw(self) -> Screen:
        return board(self._messages.reader, self._messages.seen, self._hides_names)

    def gives_up_on(self, fault: Fault) -> bool:
        return fault is Fault.CHANNEL_GONE

    async def show(self, want: Want) -> None:
        try:
            await super().show(want)
            self.failure = None
        except RequestError as error:
            self.failure = error.fault
            if error.fault is not Fault.REJECTED or self._hides_names:
                raise
            self._hides_names = True  # AutoMod is most likely to object to somebody's name
            await self.show(want)


class _CheckIn(Slot):
    """The call to check in. Each is a message of its own, which goes when its check-in ends."""

    def __init__(self, messages: TournamentMessages) -> None:
        super().__init__(messages.group, _CHECK_IN)
        self._messages = messages

    async def channel(self) -> int:
        return self._messages.seen.tournament.channel

    async def wanted(self) -> Want:
        tournament = self._messages.seen.tournament
        is_open = tournament.stage == "check_in"
        name = f"{_CHECK_IN}{tournament.check_ins if is_open else ''}"
        self.become(name, _CHECK_IN)
        is_awaited = any(not entrant.checked_in for entrant in tournament.entrants)
        return Want.EDIT_OR_POST if is_open and is_awaited and not self.life else Want.NOTHING

    def draw(self) -> Screen:
        return calls.to_check_in(self._messages.reader, self._messages.seen)

    def gives_up_on(self, fault: Fault) -> bool:
        return not fault.is_passing  # the sign-up says the same


class _Once(Slot):
    """A message that notifies, and so is never posted again. Only a lost title edits one."""

    def __init__(
        self, messages: TournamentMessages, name: str, channel: int, draw: Callable[..., Screen]
    ) -> None:
        super().__init__(messages.group, name)
        self._messages, self._channel, self._draw = messages, channel, draw

    async def channel(self) -> int:
        return self._channel

    async def wanted(self) -> Want:
        if self.life is None:
            await self._messages.board.wait()  # for the link to it
            return Want.EDIT_OR_POST
        is_lost = self.name == _CHAMPION and not self._messages.seen.tournament.champions
        return Want.EDIT if is_lost else Want.NOTHING

    def draw(self) -> Screen:
        messages = self._messages
        return self._draw(messages.reader, messages.seen, messages.url)

    def gives_up_on(self, fault: Fault) -> bool:
        return not fault.is_passing and fault is not Fault.BLOCKED
