"""Holds what Discord has shown, and what people have clicked, against what the bot has stored."""

import re
from collections import defaultdict

from bot.discord_api import payload
from bot.screens.controls import Control
from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from bot.screens.table.board import board
from bot.screens.table.panel import panel
from bot.screens.table.seats import seat_names
from engine.games.game import parted
from engine.model import schedule
from engine.storage import matches, offline
from engine.storage.rows import fetch_column

# The panels' words for a hand, a bid and a peek.
SECRET = re.compile(r"Press a card to bid|Your cards: |You bid \*\*|You saw ")
FOREVER = 1e12


class BrokenPromiseError(AssertionError):
    pass


def require(kept, promise):
    if not kept:
        raise BrokenPromiseError(promise)


class Ledger:
    """One table's history so far, replayed through the rules."""

    def __init__(self):
        self.entries, self.states = [], []
        self.shown = []  # not yet checked: the viewer, the message's id and its text
        self.clicks = defaultdict(list)  # by user: the tag and the move
        self._reached = defaultdict(int)  # the move that a board or a panel has got to

    def check(self, match, history):
        name = f"table {match.table.id}"
        require(history[: len(self.entries)] == self.entries, f"{name}: a stored move was lost")
        for entry in history[len(self.entries) :]:
            self._replay(match, entry)
        require(self.states[-1:] == [match.state], f"{name}: the moves lead to another state")
        for viewer, message, text in self.shown:
            self._find_in_history(match, viewer, message, text)
        self.shown.clear()
        for seat in match.table.people:
            clicked = (
                part for _, move in self.clicks[match.user_at(seat)] for part in parted(move)
            )
            own = (e for e in history if e.seat == seat and e.maker == "person")
            made = (e.move for e in own if not self._was_forced(match, e))
            require(
                all(move in clicked for move in made), f"{name}: a move had no click of its own"
            )

    def _was_forced(self, match, entry):
        """The table adds such a move to its player's last."""
        shortcuts, before = match.table.game.shortcuts, self.entries[entry.number - 1]
        if not shortcuts or (before.seat, before.maker, before.at) != (
            entry.seat,
            "person",
            entry.at,
        ):
            return False
        return entry.move == shortcuts.forced(
            match.rules.view(self.states[before.number], entry.seat)
        )

    def _replay(self, match, entry):
        name, rules = f"table {match.table.id}: move {entry.number}", match.rules
        require(entry.number == len(self.entries), f"{name} is out of order")
        if entry.number:
            require(entry.move in rules.moves(self.states[-1], entry.seat), f"{name} is illegal")
            step = rules.apply(self.states[-1], entry.seat, entry.move)
        else:
            step = rules.start()
        require(tuple(step.events) == entry.events, f"{name} replays differently")
        self.entries.append(entry)
        self.states.append(step.state)

    def _find_in_history(self, match, viewer, message, text):
        """A message shows a stored position, as its viewer may see it, and never goes back."""
        stream = viewer and message  # a reposted board goes on from the old one
        screens, seat = SCREENS[match.table.game_id], match.seat_of(viewer)
        names = seat_names(ENGLISH, match.view_for(viewer, 0, 0))
        for number in range(self._reached[stream], len(self.states)):
            view = match.rules.view(self.states[number], seat)
            if not (match.table.policy.is_public or screens.deals_hands):
                lines = screens.decision(ENGLISH, view, names).lines
            elif viewer:
                lines = screens.panel(ENGLISH, view, names, None).lines
            else:
                standings = (
                    screens.standing(ENGLISH, view, s) for s in range(len(match.table.seats))
                )
                lines = [
                    screens.heading(ENGLISH, view),
                    *standings,
                    *screens.decision(ENGLISH, view, names).unpictured,
                    *screens.decision(ENGLISH, view, names).lines,
                ]
            if all(_plain(line) in text for line in lines):
                self._reached[stream] = number
                return
        raise BrokenPromiseError(f"table {match.table.id}: shown, but not stored: {text}")


class Audit:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self.ledgers = defaultdict(Ledger)
        self.screens = self.secret_screens = 0
        self._leaks = []
        self._finished = set()
        self._seeds = set()
        discord.on_message.append(self._shown)

    def clicked(self, table, user, tag, move):
        """The same button again is the same click."""
        clicks = self.ledgers[table].clicks[user]
        if clicks[-1:] != [(tag, move)]:
            clicks.append((tag, move))

    def check_history(self):
        """Call it while the bot is dead or at rest."""
        for match, history in offline.read(self.bot.database, self._histories):
            self._seeds |= {match.hidden.seed, match.hidden.ai_seed}
            self.ledgers[match.table.id].check(match, history)
        unknown = [table for table, ledger in self.ledgers.items() if ledger.shown]
        require(not unknown, f"tables {unknown}: shown, but not stored")
        require(not self._leaks, f"a secret reached a channel: {self._leaks}")
        require(not self.discord.violations, f"bad requests: {self.discord.violations}")

    def check_log(self):
        log = self.bot.log
        secrets = (self.discord.token, "interaction-token-", *self._seeds)
        require(not SECRET.search(log), "a hand or a peek reached the log")
        require(not any(secret in log for secret in secrets), "a token or a seed reached the log")
        require("Traceback" not in log, f"the bot met a bug: {log[log.find('Traceback') :][:3000]}")

    def behind(self):
        """How Discord differs from the database. Empty once every table has caught up."""
        tables, now = offline.read(self.bot.database, self._tables_and_time)
        return [
            f"table {match.table.id}: {difference}"
            for match in tables
            for difference in self._differences(match, now)
        ]

    def close_finished(self):
        """Stop reading tables that are over. `reopen` brings them back for a last check."""
        self._finished = {row[0] for row in self.bot.sql("SELECT id FROM tables WHERE ending > ''")}

    def reopen(self):
        self._finished = set()

    async def _tables(self, db):
        ids = set(await fetch_column(db, "SELECT id FROM tables"))
        require(self._finished <= ids, "a finished table was lost")
        return [await matches.load(db, table) for table in ids - self._finished]

    async def _histories(self, db):
        begun = [match for match in await self._tables(db) if match.state is not None]
        return [(match, await matches.history(db, match.table)) for match in begun]

    async def _tables_and_time(self, db):
        now, _ = await matches.stamped_clock(db) or (0, 0)
        return await self._tables(db), now

    def _differences(self, match, now):
        table, channel = match.table, self.discord.channels[match.table.channel]
        boards = [m for m in channel.boards if _table_of(m) == table.id]
        results = [m for m in channel.results if _table_of(m) == table.id]
        is_over = table.status == "over"
        if not table.policy.is_public:
            # No token outlives the bot, so its message waits for a command or a click.
            if any(_table_of(message) == table.id for message in channel.public):
                yield "it is private, and was posted"
            return
        if (len(boards), len(results)) != ((0, 1) if is_over else (1, 0)):
            yield f"{table.status}, with {len(boards)} live boards and {len(results)} results"
        elif schedule.automatic_move(match, now):
            yield "the AI has yet to move"
        elif not is_over:
            # Lifted tokens fade from the board with time, which is no change to the game.
            screens = [board(ENGLISH, match.view_for(None, time, 0)) for time in (now, FOREVER)]
            has_picture = bool(boards[0].attachments)
            texts = [it.text if has_picture else it.unpictured or it.text for it in screens]
            if _plain(boards[0].text) not in map(_plain, texts):
                yield f"the board shows {boards[0].text!r}, not {texts[0]!r}"
            elif boards[0].components != payload.view_of(screens[0]).to_components():
                yield "the board has old buttons"
        if SCREENS[table.game_id].deals_hands and table.status == "playing":
            yield from self._dm_differences(match, now)

    def _dm_differences(self, match, now):
        for seat in match.table.people:
            person = self.discord.people[match.user_at(seat)]
            rows = payload.view_of(
                panel(ENGLISH, match.view_for(person.id, now, 0), "")
            ).to_components()
            wanted = _buttons(item for row in rows for item in row["components"])
            dms = [_buttons(m.items) for m in person.dms if _table_of(m) == match.table.id]
            if person.dms_open and dms != [wanted]:
                yield f"{person.name}'s DMs have {dms}, not {wanted}"

    def _shown(self, message):
        text = message.text
        if SECRET.search(text):
            self.secret_screens += 1
            if message.audience is None:
                self._leaks.append(message)
        # Only a running game's board and panels have a Help button.
        if helps := message.controls(Action.HELP):
            self.screens += 1
            self.ledgers[helps[0].table].shown.append((message.audience, message.id, _plain(text)))


def _table_of(message):
    ids = (item["custom_id"] for item in message.enabled)
    return next((Control.parse(custom_id).table for custom_id in ids), None)


def _buttons(items):
    return [(item["custom_id"], item.get("disabled")) for item in items if "custom_id" in item]


def _plain(text):
    """Without timestamps, which move with downtime, and with every kind of space alike."""
    return " ".join(re.sub(r"<t:\d+:\w>", "<time>", text).split())
