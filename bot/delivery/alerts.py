"""Messages that are posted once, to notify someone, and are never edited."""

from bot.delivery.slot import Slot, Want
from bot.delivery.source import TableSource
from bot.discord_api.errors import Fault
from bot.discord_api.limits import Priority
from bot.readers import reader_at
from bot.screens.screen import Screen
from bot.screens.table.alerts import farewell, now_away, rematch_is_open
from engine.model import alerts
from engine.storage import rematch_pings
from engine.storage.messages import Life, Posted


class Alert(Slot):
    """Its stored row says that it has been sent, so a restart does not send it again."""

    priority = Priority.PING

    def __init__(self, source: TableSource, name: str, audience: int | None = None) -> None:
        super().__init__(source.group, name, audience)
        self._source = source

    async def channel(self) -> int:
        return self._source.table.channel

    def gives_up_on(self, fault: Fault) -> bool:
        return not fault.is_passing

    def pass_over(self) -> Want:
        """Nobody wants it now, and it would be old news later."""
        self.group.record(self.name, Posted(0, 0, Life.REFUSED))
        return Want.NOTHING


class AwayPing(Alert):
    """It tells a seat's person that they are away, and goes when they are back."""

    def __init__(self, source: TableSource, seat: int) -> None:
        super().__init__(source, "away")
        self._seat = seat

    async def wanted(self) -> Want:
        match, prefix = self._source.match, f"away:{self._seat}:"
        table, seat = match.table, match.table.seats[self._seat]
        # The turn that was missed tells one absence from the next.
        is_away = table.status == "playing" and seat.is_person and seat.away
        name = f"{prefix}{seat.missed_turn}" if is_away else "away"
        self.become(name, prefix)
        if self.life or self._seat not in alerts.absent(table):
            return Want.NOTHING
        person = match.people[seat.player or 0]
        return Want.EDIT_OR_POST if person.user and person.pings else self.pass_over()

    def draw(self) -> Screen:
        seen, user = self._source.view_for(None), self._source.match.user_at(self._seat)
        assert user is not None
        return now_away(reader_at(seen), seen, user)


class Farewell(Alert):
    """The result by DM, for someone whom a ping in the channel cannot reach."""

    def __init__(self, source: TableSource, player: int, user: int) -> None:
        super().__init__(source, f"dm:{player}:end", user)
        self._player, self._user = player, user

    async def channel(self) -> int:
        return await self.group.sender.open_dm(self._user)

    async def wanted(self) -> Want:
        person = self._source.match.people[self._player]
        if self.life or not person.user:
            return Want.NOTHING
        return Want.EDIT_OR_POST if person.dms and person.pings else self.pass_over()

    def draw(self) -> Screen:
        seen = self._source.view_for(self._user)
        return farewell(reader_at(seen), seen)


class RematchPing(Alert):
    """It tells a game's people of its rematch, and goes when that lobby does."""

    def __init__(self, source: TableSource) -> None:
        super().__init__(source, "rematch")
        self._users: list[int] = []

    async def wanted(self) -> Want:
        match = self._source.match
        table = match.table
        if table.status != "lobby":
            if self.life:
                self.group.retire(self.name)
            return Want.NOTHING
        former = {seat.player for seat in table.former_seats}
        # A bystander's lobby is no rematch, until one of the players sits down.
        if self.life or former.isdisjoint(match.people):
            return Want.NOTHING
        missing = sorted(former.difference(match.people, table.removed))
        database = self._source.tables.database
        self._users = await database.write(rematch_pings.claim, table.rematch_of, table.id, missing)
        return Want.EDIT_OR_POST if self._users else self.pass_over()

    def draw(self) -> Screen:
        seen = self._source.view_for(None)
        return rematch_is_open(reader_at(seen), seen, self._users, self._source.url)
