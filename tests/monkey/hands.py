"""Everything that the monkey can do. Each method is one step, noted and then checked."""

from collections import Counter
from types import SimpleNamespace

from bot.screens.screen import Action
from tests.monkey import checks
from tests.monkey.eyes import Eyes
from tests.monkey.secrecy import Secrecy


class BrokenCheckError(AssertionError):
    """The bot did something that it never may."""


class Hands:
    """Takes steps, and keeps the trail and the counts that a run is judged by."""

    def __init__(self, world, chance, log):
        self.world, self.club, self.chance = world, world.club, chance
        self.eyes = Eyes(world)
        self.secrecy = Secrecy()
        self.trail = []
        self.used = Counter()  # actions, commands and other kinds of step
        self.tables = []  # each open table's channel and match
        self.private_tables = []  # each open one's match
        self.answer = None  # who was just shown a private page with controls, and the page
        self._log = log

    def match_in(self, channel):
        return next((match for place, match in self.tables if place.id == channel.id), None)

    def board(self, channel):
        return checks.boards(self.eyes, channel)[0]

    async def command(self, person, name, channel, **options):
        shown = "".join(f" {key}={getattr(v, 'name', v)}" for key, v in options.items())
        self._note(f"/{name}", f"{person.name}: /{name}{shown} in {self.world.place(channel.id)}")
        await self._check(person, await person.slash(channel, name, **options))

    async def click(self, person, version, widget, is_stale=False):
        values = None
        if widget.options:
            count = self.chance.randint(widget.least, min(widget.most, len(widget.options)))
            values = self.chance.sample(widget.options, count)
        self.used["stale click"] += is_stale
        self._note(
            widget.action,
            f"{person.name}: {'stale ' * is_stale}[{widget.label}] ({widget.action.name}"
            f" {widget.control.argument}) {values or ''} in {self.world.place(version.channel_id)}",
        )
        actor = person.user if version.is_dm else person
        message = SimpleNamespace(id=version.id, channel=SimpleNamespace(id=version.channel_id))
        result = await self.club.forge(actor, message, widget.control.custom_id, values)
        await self._check(person, result)

    async def move(self, person, channel):
        """Make a move from the board, a DM, or else the panel behind the board's button."""
        match, board = self.match_in(channel), self.board(channel)
        # The dice picker is behind a page that lasts one decision, which chance seldom opens.
        pages = [widget for widget in board.offers(Action.PAGE) if widget.control.tag]
        if pages and not self.used[Action.PICK]:
            await self.click(person, board, pages[0])
            if self.answer and (pickers := self.answer[1].offers(Action.PICK)):
                await self.click(person, self.answer[1], pickers[0])
                return
        moves = checks.offers(self.eyes, person, match, board, *checks.MOVES)
        # A DM can lag, as when its owner has turned DMs off.
        moves = [move for move in moves if move[1].control.tag == match.table.decision_tag]
        if not moves and (buttons := board.offers(Action.HAND)):
            await self.click(person, board, buttons[0])
            if self.answer:
                _, panel = self.answer
                moves = [(panel, widget) for widget in panel.offers(*checks.MOVES)]
        if moves:
            await self.click(person, *self.chance.choice(moves))

    async def wait(self, seconds):
        self._note("wait", f"{seconds} s pass")
        await self.club.env.advance_time(seconds)
        await self._check()

    async def restart(self, downtime):
        self._note("restart", f"the bot restarts after {downtime} s")
        await self.club.restart(downtime)
        await self._check()

    async def chat(self, person, channel, messages):
        place = self.world.place(channel.id)
        self._note("chat", f"{person.name} writes {messages} messages in {place}")
        for _ in range(messages):
            await person.send(channel, "Second breakfast?")
        await self._check()

    async def leave_server(self, person):
        self._note("leave the server", f"{person.name} leaves the server")
        self.club.guild.remove_member(person)
        self.world.gone.append(person)
        await self.club.env.settle()
        await self._check()

    async def return_to_server(self, person):
        self._note("return to the server", f"{person.name} returns to the server")
        self.club.guild.add_member(person.user)
        self.world.gone.remove(person)
        await self.club.env.settle()
        await self._check()

    def _note(self, kind, line):
        self.used[kind] += 1
        self.trail.append(line)

    async def _check(self, person=None, result=None):
        news = self.eyes.news()
        self.tables = await self.world.tables()
        self.private_tables = await self.world.private_tables()
        matches = [*(match for _, match in self.tables), *self.private_tables]
        complaints = [
            *checks.bugs(self._log, self.club.env),
            *(checks.unanswered(result) if result else ()),
            *self.secrecy.leaks(news, matches),
            *checks.shown_to_others(news, self.private_tables),
            *checks.untranslated(news),
            *checks.stuck_tournaments(self.club, self.tables),
            *checks.stale_invitations(self.eyes, self.tables),
            *checks.stuck_tables(self.world, self.eyes, self.tables),
        ]
        if complaints:
            raise BrokenCheckError("\n".join(complaints))
        pages = [v for v in news if person and v.reader == person.id and not v.is_dm and v.widgets]
        self.answer = (person, max(reversed(pages), key=lambda page: page.id)) if pages else None
