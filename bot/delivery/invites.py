"""A lobby's invitations, and its appeal to a role. Each pings once, and goes with the lobby."""

from bot.delivery.slot import Slot, Want
from bot.delivery.source import TableSource
from bot.discord_api.errors import Fault
from bot.discord_api.limits import Priority
from bot.readers import reader_at
from bot.screens.lobby.invites import appeal, invitation
from bot.screens.screen import Screen
from engine.model import invites
from engine.model.table import Appeal
from engine.storage import invites as stored
from engine.storage import server_settings
from engine.storage.messages import Life, Posted

_INVITE, _APPEAL = "invite:", "appeal:"


def invite_slot(batch: str) -> str:
    return f"{_INVITE}{batch}"


def appeal_slot(made: Appeal) -> str:
    return f"{_APPEAL}{made.wall_time:.0f}"


class _Call(Slot):
    """It is posted once. If someone deletes it, it stays deleted."""

    priority = Priority.PING

    def __init__(self, source: TableSource, name: str) -> None:
        super().__init__(source.group, name)
        self._source = source

    async def channel(self) -> int:
        return self._source.table.channel

    def gives_up_on(self, fault: Fault) -> bool:
        # One that is posted keeps its row, so that it can still be withdrawn.
        return not fault.is_passing and self.life is None

    def withdraw(self) -> Want:
        if self.life:
            self.group.retire(self.name)
            self._ref = None
        return Want.NOTHING


class _Invitation(_Call):
    """It names those of one batch who have yet to answer."""

    def __init__(self, source: TableSource, name: str) -> None:
        super().__init__(source, name)
        self._users: list[int] = []
        self._sender = 0

    async def wanted(self) -> Want:
        source, batch = self._source, self.name.removeprefix(_INVITE)
        guests = [invite.guest for invite in invites.unanswered(source.table, batch)]
        users = await source.tables.database.read(stored.users_of, guests) if guests else {}
        # Someone may have answered during the read.
        waiting = [it for it in invites.unanswered(source.table, batch) if it.guest in users]
        if not waiting:
            return self.withdraw()
        self._users, self._sender = [users[it.guest] for it in waiting], waiting[0].sender
        return Want.EDIT if self.life else Want.EDIT_OR_POST

    def draw(self) -> Screen:
        seen = self._source.view_for(None)
        return invitation(reader_at(seen), seen, self._sender, self._users, self._source.url)


class _Appeal(_Call):
    """It pings the server's role."""

    async def wanted(self) -> Want:
        tables = self._source.tables
        if self.life is None and (made := self._current()):
            now = tables.clock.wall()
            if now - made.wall_time >= invites.APPEAL_EVERY:  # another lobby may have had its turn
                self.group.record(self.name, Posted(0, 0, Life.REFUSED))
            else:
                # The wait counts from the ping, however late that is.
                guild = self._source.table.guild
                await tables.database.write(server_settings.note_role_ping, guild, now)
        if self._current() is None:
            return self.withdraw()
        return Want.EDIT if self.life else Want.EDIT_OR_POST

    def draw(self) -> Screen:
        seen = self._source.view_for(None)
        return appeal(reader_at(seen), seen, self._source.url)

    def _current(self) -> Appeal | None:
        table = self._source.table
        made = table.appeal if table.status == "lobby" else None
        return made if made and appeal_slot(made) == self.name else None


class Calls:
    """The slots of one table's invitations and appeals, each made when it is first needed."""

    def __init__(self, source: TableSource) -> None:
        self._source = source
        self._slots: dict[str, _Call] = {}

    def request(self) -> None:
        source, table = self._source, self._source.table
        names = [name for name in source.group.posted if name.startswith((_INVITE, _APPEAL))]
        if table.status == "lobby":
            names += [invite_slot(it.batch) for it in table.invites if it.state == "asked"]
            names += [appeal_slot(table.appeal)] if table.appeal else []
        for name in names:
            if name not in self._slots:
                kind = _Invitation if name.startswith(_INVITE) else _Appeal
                self._slots[name] = kind(source, name)
        # One that is on its way has no row yet, and must still hear that it is withdrawn.
        for slot in self._slots.values():
            slot.request()

    async def life_of(self, name: str) -> Life | None:
        """Once its request, if one is on its way, has been answered."""
        if slot := self._slots.get(name):
            await slot.wait()
        return slot.life if slot else None
