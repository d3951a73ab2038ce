"""Everything that the loopback Discord knows, and the events that changes to it cause."""

import time
from collections import Counter, OrderedDict

from aiohttp import web

from tests.loopback.faults import Fault
from tests.loopback.front import Front
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.things import BOT_ID, LOADING, Channel, Guild, until

EPHEMERALS_KEPT = 5  # for one user in one channel, unless everything is recorded


class Loopback:
    token = "made-up.loopback.token"
    until = staticmethod(until)

    def __init__(self, limits=None, record=True):
        self.limits = limits or Limits()
        self.record = record
        self.line = self.last_call = None
        self.url = self.interactions_endpoint_url = None
        self.application_id = BOT_ID
        self.portal = {}  # more of the application's settings
        self.gateway = Gateway(self)
        self.guilds, self.channels, self.people = {}, {}, {}
        self.interactions = OrderedDict()  # by token
        self.commands, self.faults, self.requests, self.violations = [], [], [], []
        self.counts, self.statuses, self.limited = Counter(), Counter(), Counter()
        self.on_message, self.on_acknowledged = [], []
        self.guild = self.add_guild()
        self._nonces = OrderedDict()
        self._runner = web.AppRunner(Front(self).app, access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    def inject(self, kind, **details):
        self.faults.append(fault := Fault(kind, **details))
        return fault

    def add_guild(self):
        guild = Guild()
        self.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", guild.json())
        return guild

    def channel(self, guild=None, parent=None, name="games"):
        """A new text channel, or a thread in `parent`."""
        channel = Channel(guild or self.guild, parent, name=name)
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
        self.gateway.dispatch(event, {**channel.json(), "newly_created": True})
        return channel

    def delete_channel(self, channel):
        del self.channels[channel.id], channel.guild.channels[channel.id]
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(event, channel.json())

    def interact(self, interaction, data):
        _forget(self.interactions, lambda old: not self.record and old.age > self.limits.token_life)
        self.interactions[interaction.token] = interaction
        self.gateway.dispatch("INTERACTION_CREATE", interaction.json(data))
        return interaction

    def sent_with(self, nonce):
        _forget(self._nonces, lambda sent: time.monotonic() - sent[1] > self.limits.nonce_life)
        return self._nonces.get(nonce, (None,))[0]

    def post(self, message, body, nonce=None):
        channel = message.channel
        channel.messages[message.id] = message
        if nonce is not None and not self.sent_with(nonce):
            self._nonces[nonce] = message, time.monotonic()
        if message.is_ephemeral and not self.record:
            kept = channel.ephemerals[message.audience]
            kept.append(message.id)
            if len(kept) > EPHEMERALS_KEPT:
                channel.messages.pop(kept.popleft(), None)
        return self._show("MESSAGE_CREATE", message, body)

    def edit(self, message, body):
        message.flags &= ~LOADING
        return self._show("MESSAGE_UPDATE", message, body)

    def delete(self, message):
        channel = message.channel
        del channel.messages[message.id]
        if message.audience is None:
            ids = {"id": message.id, "channel_id": channel.id, "guild_id": channel.guild.id}
            self.gateway.dispatch("MESSAGE_DELETE", {key: str(n) for key, n in ids.items()})

    def _show(self, event, message, body):
        message.change(body)
        # Discord echoes the bot's own public messages too, and the bot pays to read them.
        if message.audience is None:
            self.gateway.dispatch(event, message.json())
        for hook in self.on_message:
            hook(message)
        return message


def _forget(oldest_first, is_old):
    while oldest_first and is_old(next(iter(oldest_first.values()))):
        oldest_first.popitem(last=False)
