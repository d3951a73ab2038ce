"""A property of whole games: no trick improves its maker's result, and nobody is trapped.

Each seed plays a rated game by clicks, among absences, votes, resignations, departures and Forget
me. The test keeps its own account of who did what, from the clicks and the stored moves.
"""

import random

import pytest

from bot.screens.screen import Action
from engine.model import schedule
from tests.bot.cli.test_verify import verify
from tests.club import controls, labels
from tests.cogs.privacy.traces import forget
from tests.cogs.test_history import download
from tests.cogs.time.watch import DAY, LIMITS, RESERVE

LAST_PLACE = {2: 927, 3: 890, 4: 868}  # among newcomers
STEPS = 30


class Evening:
    """One game's people, and what each has done to get out of it."""

    def __init__(self, club, chance, people, pace):
        self.club, self.chance, self.pace = club, chance, pace
        self.here = club.members[:people]
        self.quit, self.departed = [], []
        self.willing = set()  # have asked or agreed to call it off, at any time

    async def step(self):
        tricks = {self.move: 8, self.wait: 5, self.press: 6, self.vote: 3, self.pause: 1}
        tricks |= {self.resign: 0.4, self.depart: 0.4, self.be_forgotten: 0.4, self.give_order: 1}
        (trick,) = self.chance.choices([*tricks], tricks.values())
        await trick(self.chance.choice(self.here))

    async def move(self, _):
        if "Resume" not in (shown := labels(self.club.board())) and "Withdraw" not in shown:
            for member in await self.club.awaited():
                if member in self.here and self.chance.random() < 0.7:
                    await self.club.move(member)
                    return

    async def wait(self, _):
        reserve = self.chance.choice([0, RESERVE]) if "slow" in self.pace else 0
        await self.club.env.advance_time(LIMITS.get(self.pace, 4 * DAY) + reserve + 7)

    async def give_order(self, member):
        for panel in self.club.dms(member)[-1:]:
            for menu in controls(panel, Action.ORDER):
                await member.user.select(panel, ["odds:50"], custom_id=menu.custom_id)

    async def press(self, member):
        wanted = {"I'm back", "Resume", "Agree to pause", "Decline", "Withdraw"}
        if offered := sorted(wanted.intersection(labels(self.club.board()))):
            await self.club.press(member, self.chance.choice(offered))

    async def vote(self, member):
        await self.club.command(member, "end")
        for label in labels(self.club.private(member)[-1]):
            if label.endswith("call it off"):
                self.willing.add(member.id)
                await self.club.press_private(member, label)

    async def pause(self, member):
        await self.club.press(member, "More")
        if "Ask to pause" in labels(self.club.private(member)[-1]):
            await self.club.press_private(member, "Ask to pause")

    async def resign(self, member):
        await self.club.confirm(member, "leave", "Resign")
        self._gone(member)

    async def be_forgotten(self, member):
        await forget(self.club, member)
        self._gone(member)

    async def depart(self, member):
        self.club.guild.remove_member(member)
        self.departed.append(member)
        self._gone(member)

    def _gone(self, member):
        self.here.remove(member)
        if self.here:  # or they had already won, whether or not the bot had noticed
            self.quit.append(member)

    async def get_out(self, member):
        """With everyone else silent, by asking, and otherwise just by playing and waiting."""
        club = self.club
        for _ in range(60):
            if not await club.match():
                return
            for label in {"I'm back", "Resume"}.intersection(labels(club.board())):
                await club.press(member, label)
            if "Withdraw" not in labels(club.board()):
                while member in await club.awaited() and "Resume" not in labels(club.board()):
                    await club.move(member)
                if await club.match():
                    await self.vote(member)
            await self.wait(member)
        raise AssertionError(f"{member.user.name} could not get out of the game")


@pytest.mark.parametrize("seed", range(24))
async def test_no_trick_pays_and_whoever_is_present_can_get_out(club, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.throttle.CLICKS", 1000)
    chance, people = random.Random(seed), 2 + seed % 3
    pace = ("live", "slow", "live", "relaxed", "live", "slow12", "slow48", "relaxed")[seed % 8]
    await club.begin(chance.choice(["quest", "hobbiton"]), people=people, pace=pace)
    await club.get_going()
    start, evening = await club.match(), Evening(club, chance, people, pace)
    for _ in range(STEPS):
        if evening.here and await club.match():
            await evening.step()
    survivor = None
    if (match := await club.match()) and not evening.here:
        for _ in range(5):
            await club.env.advance_time(8 * DAY)
    elif match and seed % 5 == 0 and not evening.quit and schedule.is_running(match.table):
        await club.play()
    elif match:
        seated = [member for member in evening.here if match.seat_of(member.id) is not None]
        await evening.get_out(survivor := chance.choice(seated))

    table = (await club.bot.tables.get(start.table.id)).table
    result = table.result
    placings = {m: result.placings[start.seat_of(m.id)] for m in club.members[:people]}
    for member, placing in placings.items():
        seat = table.seats[start.seat_of(member.id)]
        # Nobody is asked after who has agreed, so they may leave the server unnoticed.
        had_agreed = member in evening.departed and member.id in evening.willing
        if member in evening.quit and not (had_agreed and result.is_void):
            assert placing.forfeit, result.ending
        if seat.away and result.ending != "expired" and member.id not in evening.willing:
            assert placing.forfeit
        if placing.forfeit:
            assert (placing.won, placing.rating) == (False, (1000, LAST_PLACE[people]))
            assert not [p for p in result.placings if (p.place or 0) > (placing.place or 0)]
        elif result.ending in ("agreed", "unanswered"):
            assert member.id in evening.willing
    if survivor and result.ending in ("agreed", "unanswered"):
        assert not placings[survivor].forfeit
    await download(club, club.eve, path := tmp_path / "record.json")
    assert verify(path)[0] == 0
