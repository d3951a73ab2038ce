"""What the monkey does next: mostly play, often meddle, and whatever it has not yet tried."""

import re
from collections import Counter

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.screens.screen import Action
from engine.games.registry import GAMES
from tests.cogs.time.watch import DAY, HOUR, MINUTE
from tests.monkey import tournament
from tests.monkey.checks import MOVES, ONWARD
from tests.monkey.club import find_players
from tests.monkey.daily import play_across_midnight
from tests.seasons import until_the_month_ends

# These cut a game short, so they are rare enough for games to get somewhere.
DRASTIC = (Action.LEAVE, Action.RESIGN, Action.END, Action.FORGET, Action.THREAD)
# The bystander tries everything else.
SEATING = (Action.JOIN, Action.TAKE_UP, Action.REMATCH, Action.THREAD)
SEASONS_END = "a season's announcement"
_ANNOUNCED = "SELECT 1 FROM seasons WHERE stage = 'announced'"
START = "hobbit start"
WAITS = {6: 4, 25: 4, 2 * MINUTE + 1: 8, 6 * MINUTE: 3, HOUR: 1, DAY + 1: 1, 8 * DAY: 0.5}
RECENT = 4  # the messages of each kind that a person still looks at


def commands_of(bot):
    found = (c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    return {command.qualified_name: command for command in found}


class Whims:
    """Chooses each step from the seed, and from what people can see."""

    def __init__(self, hands):
        self.hands, self.world, self.chance = hands, hands.world, hands.chance
        self._tried = Counter()
        self._games = Counter()
        self._on_boards = {}
        self._reactions = []

    async def step(self):
        self._look_at_boards()
        if await self._try_a_new_action():
            return
        if self.hands.answer and self.chance.random() < 0.7:
            person, page = self.hands.answer
            if await self._click_one([(person, page, widget) for widget in page.widgets]):
                return
        if await self._react():
            return
        whim = self._weighted(
            {
                self._play: 40,
                self._click: 20,
                self._command: 14,
                self._stale_click: 8,
                self._propose: 3 if self.hands.used[Action.RESUME] else 15,
                self._moderate: 1 if self.hands.used[Action.VOID] else 6,
                self._raise_the_stakes: 0.1 if self.hands.used[Action.ACCEPT] else 10,
                self._play_daily: 0.1 if self.hands.used[Action.SHARE] else 3,
                self._hold_a_tournament: 0.1 if self.hands.used[tournament.HELD] else 3,
                self._end_a_season: 0.1 if self.hands.used[SEASONS_END] else 3,
                self._find_players: 0.5 if self.hands.used[Action.APPEAL] else 6,
                self._wait: 7,
                self._restart: 3,
                self._come_or_go: 6 if self.world.gone else 2,
                self._chat: 1,
            }
        )
        await whim()

    def _look_at_boards(self):
        """A button that appears in mid-game, such as a vote's, tempts everyone seated."""
        for channel, match in self.hands.tables:
            stage = match.table.id, match.table.status
            now = {widget.action for widget in self.hands.board(channel).widgets}
            if new := now - self._on_boards.get(stage, now) - {*MOVES, Action.LOG}:
                seated = self.world.seated(match)
                self._reactions += [(p, channel, new) for p in seated if self.chance.random() < 0.8]
            self._on_boards[stage] = now

    async def _react(self):
        if not self._reactions:
            return False
        person, channel, actions = self._reactions.pop()
        if not self.hands.match_in(channel):
            return False
        board = self.hands.board(channel)
        offers = [(person, board, widget) for widget in board.offers(*actions)]
        if not await self._click_one(offers, is_sure=True):
            return False
        # A vote that needs everyone would hardly ever pass if its confirmation were left to chance.
        if self.hands.answer:
            _, page = self.hands.answer
            await self._click_one([(person, page, page.widgets[0])], is_sure=True)
        return True

    async def _play(self):
        """Do what someone who wants a game would."""
        hands, world = self.hands, self.world
        channel = self.chance.choice(world.homes + [channel for channel, _ in hands.tables])
        match = hands.match_in(channel)
        players = [player for player in world.players if player not in world.gone]
        if match is None:
            game = min(GAMES, key=lambda game: self._games[game] + 2 * self.chance.random())
            self._games[game] += 1
            await hands.command(self.chance.choice(players), START, channel, game=game)
            return
        if not hands.used[Action.THREAD] and self.chance.random() < 0.1:
            # Only someone who finds the channel taken is offered a thread.
            await hands.command(self.chance.choice(players), START, channel)
            return
        if world.awaited(match) and not match.table.stop:
            await self._make_moves(channel)
            return
        seated, board = world.seated(match), hands.board(channel)
        wishes = [(p, w) for p in players if p not in seated for w in board.offers(Action.JOIN)]
        wishes += [(p, w) for p in seated for w in board.offers(Action.ADD_AI, *ONWARD)]
        if wishes:
            # Only a game of one person has hints, and somebody usually joins.
            if match.table.policy.has_hints and not hands.used[Action.HINT]:
                wishes = [wish for wish in wishes if wish[0] in seated] or wishes
            person, widget = self.chance.choice(wishes)
            await hands.click(person, board, widget)

    async def _make_moves(self, channel):
        """A few in a row, or few games would get far before something ended them."""
        for _ in range(self.chance.randint(1, 4)):
            match = self.hands.match_in(channel)
            if match and (awaited := self.world.awaited(match)):
                await self.hands.move(self.chance.choice(awaited), channel)

    async def _propose(self):
        """Votes begin behind More, and few would begin by chance."""
        hands = self.hands
        seats = [
            (person, hands.board(channel), widget)
            for channel, match in hands.tables
            for person in self.world.seated(match)
            for widget in hands.board(channel).offers(Action.MORE)
        ]
        if await self._click_one(seats) and hands.answer:
            person, page = hands.answer
            motions = [w for w in page.widgets if w.action not in (Action.RULES, Action.LOG)]
            await self._click_one([(person, page, widget) for widget in motions])

    async def _raise_the_stakes(self):
        """Only a lobby whose terms change after someone has joined asks them to accept."""
        hands = self.hands
        for channel, match in hands.tables:
            table, seated = match.table, self.world.seated(match)
            hosts = [person for person in seated if person.id == match.people[table.host].user]
            if table.status != "lobby" or not hosts:
                continue
            board = hands.board(channel)
            await hands.click(hosts[0], board, board.offers(Action.SETTINGS)[0])
            if hands.answer:
                _, page = hands.answer
                paces = [w for w in page.offers(Action.SET) if w.control.argument == "pace"]
                pace = ("slow" if not table.policy.has_clock or table.pace == "live" else "live",)
                await self._click_one([(hosts[0], page, w._replace(options=pace)) for w in paces])
            return

    async def _play_daily(self):
        await play_across_midnight(self.hands, self.chance.choice(self.world.present))

    async def _hold_a_tournament(self):
        await tournament.hold(self.hands)

    async def _end_a_season(self):
        """Waiting would hardly ever reach a month's end."""
        if self.hands.club.sql("SELECT 1 FROM standings WHERE period != 'all' AND points > 0"):
            await self.hands.restart(until_the_month_ends(self.hands.club) - 5)
            await self.hands.wait(11)
            self.hands.used[SEASONS_END] = len(self.hands.club.sql(_ANNOUNCED))

    async def _find_players(self):
        await find_players(self.hands)

    async def _moderate(self):
        """Finished games are voided from the history."""
        await self.hands.command(self.world.moderator, "hobbit history", self.world.homes[0])

    async def _try_a_new_action(self):
        unused = [action for action in Action if not self.hands.used[action]]
        if not unused:
            return False
        offers = self._offers()
        wanted = [offer for offer in offers if offer[2].action in unused]
        if await self._click_one(wanted, is_sure=True):
            return True
        # It may lie behind a page that nobody in this position has opened.
        untried = [o for o in offers if not self._tried[self._key(o[0], self._kind(o[0], o[2]))]]
        return self.chance.random() < 0.4 and await self._click_one(untried)

    async def _click(self):
        await self._click_one(self._offers())

    async def _stale_click(self):
        eyes, person = self.hands.eyes, self.chance.choice(self.world.people)
        channel = self.chance.choice([*self.world.homes, *self.world.channels, None])
        reader = self.chance.choice([None, person.id]) if channel else person.id
        past = eyes.past[reader, (channel or person.user.dm_channel).id]
        past = [v for v in past[-self.chance.choice([3, 30, 300]) :] if eyes.exists(v)]
        current = eyes.showing(None) + eyes.showing(person.id)
        offers = [(person, v, widget) for v in past if v not in current for widget in v.widgets]
        await self._click_one(offers, is_stale=True)

    async def _command(self):
        commands, world = commands_of(self.world.club.bot), self.world
        uses = [
            (person, name)
            for person in world.present
            for name in commands
            if (person, name) != (world.bystander, START)
        ]
        person, name = use = self._weighted({use: self._novelty(*use) for use in uses})
        self._tried[self._key(*use)] += 1
        options = {
            option.display_name: self._value(option)
            for option in commands[name].parameters
            if option.required or self.chance.random() < 0.4
        }
        await self.hands.command(person, name, self.chance.choice(world.channels), **options)

    def _value(self, option):
        if option.choices:
            return self.chance.choice(option.choices).value
        values = {
            OptionType.boolean: [True, True, False],
            OptionType.user: self.world.present,
            OptionType.channel: self.world.channels,
            OptionType.integer: [option.min_value or 0, option.max_value or 1000],
            OptionType.string: ["quest", "@everyone **", "?"],
        }
        return self.chance.choice(values[option.type])

    async def _wait(self):
        await self.hands.wait(self._weighted(WAITS))

    async def _restart(self):
        await self.hands.restart(self.chance.choice([0, 30, HOUR]))

    async def _come_or_go(self):
        if self.world.gone:
            await self.hands.return_to_server(self.world.gone[0])
        else:
            await self.hands.leave_server(self.chance.choice(self.world.players))

    async def _chat(self):
        """Enough to bury the board."""
        await self.hands.chat(self.world.bystander, self.chance.choice(self.world.homes), 9)

    def _offers(self):
        """Every control in view, with who can see it and its message."""
        eyes = self.hands.eyes
        public = self._recent(eyes.showing(None))
        return [
            (person, version, widget)
            for person in self.world.people
            for version in public + self._recent(eyes.showing(person.id))
            for widget in version.widgets
        ]

    @staticmethod
    def _recent(versions):
        places = {}
        for version in versions:
            places.setdefault(version.channel_id, []).append(version)
        return [version for place in places.values() for version in place[-RECENT:]]

    async def _click_one(self, offers, is_stale=False, is_sure=False):
        """False if nothing was clicked."""
        offers = [offer for offer in offers if self._is_possible(*offer)]
        if not offers:
            return False
        kinds = [(person, self._kind(person, widget)) for person, _, widget in offers]
        # Twenty buttons of one kind are no likelier than one of another.
        alike = Counter(kinds)
        weights = [self._novelty(*kind) / alike[kind] for kind in kinds]
        (chosen,) = self.chance.choices(range(len(offers)), weights)
        person, version, widget = offers[chosen]
        if widget.action in DRASTIC and not is_sure and self.chance.random() < 0.6:
            return False
        self._tried[self._key(*kinds[chosen])] += 1
        await self.hands.click(person, version, widget, is_stale)
        return True

    def _is_possible(self, person, version, widget):
        if person is self.world.bystander and widget.action in SEATING:
            return False
        return version.is_dm or person not in self.world.gone

    def _kind(self, person, widget):
        """Controls are one kind if they differ only in detail, for someone in the same position."""
        tables = {match.table.id: match for _, match in self.hands.tables}
        match = tables.get(widget.control.table)
        is_seated = match is not None and match.seat_of(person.id) is not None
        position = (match.table.status, match.table.policy.has_clock) if is_seated else bool(match)
        word = "" if widget.action in MOVES else re.match("[a-z]*", widget.control.argument)[0]
        return widget.action, word, bool(widget.options), position

    def _key(self, person, kind):
        """The players count as one, so that the other two get their share of new things."""
        return None if person in self.world.players else person.id, kind

    def _novelty(self, person, kind):
        return 0.05 + 1 / (1 + self._tried[self._key(person, kind)]) ** 2

    def _weighted(self, weights):
        return self.chance.choices(list(weights), list(weights.values()))[0]
