"""The people at every table, and a stopwatch on each of their clicks."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.delivery.board import BURIED_UNDER
from bot.screens.screen import Action

CLICK_EVERY, JITTER = 20, 2  # seconds
REPOST_EVERY = 40  # clicks
GLOBALLY_LIMITED = ("send", "edit", "delete", "open_dm", "member", "thread")


class Update(NamedTuple):
    """What a table showed after a click."""

    party: object
    clicked_at: float
    text: str
    uploaded: int  # bytes


@dataclass
class Sample:
    """What was timed and counted in some seconds of play."""

    seconds: float = 0
    clicks: int = 0
    acknowledged: list = field(default_factory=list)
    updated: list = field(default_factory=list)
    updates: list = field(default_factory=list)
    events: Counter = field(default_factory=Counter)
    requests: Counter = field(default_factory=Counter)

    @property
    def limited_a_click(self):
        return sum(self.requests[kind] for kind in GLOBALLY_LIMITED) / self.clicks


def _is_board(message):
    """Of a game that is running, or that has just ended and so lost its buttons."""
    has_ended = message.version > 1 and not message.components
    return message.audience is None and (has_ended or bool(message.controls(Action.MORE)))


class Crowd:
    def __init__(self, discord, parties):
        self.discord, self.parties = discord, parties
        self.sample = Sample()
        self._random = random.Random(2)
        self._unanswered = {}  # by channel: the move whose effect the table has yet to show
        self._clicks = Counter({party: self._random.randrange(REPOST_EVERY) for party in parties})
        self._timers = {}
        discord.on_acknowledged.append(self._acknowledged)
        discord.on_message.append(self._shown)

    async def watch(self, seconds):
        """A move that is still unanswered at the end counts with its age so far."""
        self.sample = sample = Sample(seconds)
        before = Counter(self.discord.counts)
        await asyncio.sleep(seconds)
        sample.requests = self.discord.counts - before
        sample.updated += [click.age for click, _ in self._unanswered.values() if click.age > 1]
        self.sample = Sample()
        return sample

    def play_at_leisure(self):
        for party in self.parties:
            self._later(party, self._random.uniform(0, CLICK_EVERY))

    async def repeat(self, sample):
        """Click as often and as far apart as in `sample`, each time naming its next update."""
        loop, began = asyncio.get_running_loop(), min(it.clicked_at for it in sample.updates)
        for number, update in enumerate(sample.updates):
            loop.call_later(update.clicked_at - began, self._click, update.party, str(number))
        return await self.watch(sample.seconds + JITTER)

    def stop(self):
        for timer in self._timers.values():
            timer.cancel()

    def _later(self, party, delay):
        self._timers[party] = asyncio.get_running_loop().call_later(delay, self._step, party)

    def _step(self, party):
        self._later(party, self._random.uniform(CLICK_EVERY - JITTER, CLICK_EVERY + JITTER))
        self._clicks[party] += 1
        channel = party.channel
        if self._clicks[party] % REPOST_EVERY == 0:
            for _ in range(BURIED_UNDER):
                del channel.messages[party.people[0].say(channel, "chatter").id]
        if channel.board and channel.board.controls(Action.MORE):
            self.sample.events["idle"] += not self._move(party)
        else:
            self._start_again(party)

    def _move(self, party):
        if party.channel.id in self._unanswered or not (choice := party.choice()):
            return False
        self._unanswered[party.channel.id] = party.move(*choice), party
        self.sample.clicks += 1
        return True

    def _click(self, party, custom_id):
        board = next(filter(_is_board, reversed(party.channel.public)))
        click = party.people[0].click(board, custom_id=custom_id)
        self._unanswered[party.channel.id] = click, party

    def _start_again(self, party):
        host, lobby = party.people[0], party.channel.board
        self.sample.clicks += 1
        if lobby is None:
            host.command(party.channel, "start", game=party.game)
        elif absent := [person for person in party.people if person.name not in lobby.text]:
            absent[0].click(lobby, "Join")
        else:
            host.click(lobby, "Start")

    def _acknowledged(self, interaction):
        self.sample.acknowledged.append(interaction.acknowledged_at - interaction.created_at)

    def _shown(self, message):
        events, text = self.sample.events, message.content
        is_board = _is_board(message)
        events["pings"] += message.version == 1 and text.startswith("<@")
        events["reposts"] += message.version == 1 and is_board
        if is_board and (waiting := self._unanswered.pop(message.channel.id, None)):
            click, party = waiting
            self.sample.updated.append(click.age)
            size = self.discord.last_call.uploaded
            self.sample.updates.append(Update(party, click.created_at, text, size))
        elif message.is_ephemeral and not message.components:
            self._note_refusal(message)

    def _note_refusal(self, message):
        for channel, (click, _) in self._unanswered.items():
            if message in click.replies:
                del self._unanswered[channel]
                self.sample.events["refused"] += 1
                return
