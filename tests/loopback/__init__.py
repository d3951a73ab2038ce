"""A Discord on 127.0.0.1, for running the real bot process over real sockets.

    async with Loopback(Limits.off()) as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.channel()
        ann, ben = Person(discord, "Ann"), Person(discord, "Ben")
        await bot.start()
        party = Party(channel, [ann, ben])
        await party.begin("quest", ai=1)
        discord.inject("edit_token", status=503, times=2)
        await party.play()
    assert not discord.violations

Loopback(limits=Limits(), record=True)
    limits       Discord's own by default. `Limits.off()` lifts the rate limits and keeps the
                 deadline. Any field can be set, as in `Limits.off(token_life=1)`.
    channel(guild=None, parent=None), add_guild(), delete_channel(channel), delete(message)
                 Make guilds before the bot starts; channels can come at any time.
    inject(kind, ...) -> Fault      See `faults.Fault`. `kind` is a glob over `rest.ROUTES`:
                 callback, follow_up, edit_token, delete_token, send, edit, delete, open_dm,
                 history, member, thread, commands, list_commands, me, application, gateway.
    await until(condition)          Returns the condition's first true value, or fails.
    gateway      await reconnect(), await invalidate(), go_silent(), drop(); identifies, resumes,
                 is_connected
    counts       Requests by kind; `statuses` by status; `limited` has "global" and "channel" 429s.
    requests     Each `Call`: kind, channel, user, body, status, code, at. Empty unless `record`.
    violations   Bodies that break a message limit, or the schema that DISCORD_OPENAPI names.
    on_message, on_acknowledged     Lists of callbacks, given each new or edited `Message`, and
                 each `Interaction` once it is acknowledged.

Channel: id, messages (by id, oldest first), public, boards, board, results.
Message: id, channel, audience (None in public, else a user's id), is_ephemeral, text, version,
    labels, controls(*actions).
Interaction: created_at, acknowledged_at, replies (new messages), said, await answered().

Person(discord, name, guild=None): dms_open, dms, private(channel), say(channel, text), leave(),
    command(channel, "start", game="quest"), click(message, label or custom_id=, values=).
    The last two return an `Interaction` at once.
Party(channel, people, seed=0, on_panels=()): await begin(game, ai=0), await step(),
    await play(until=None), is_over. It carries on through restarts and lost clicks.
BotProcess(discord, folder, **environment): await start(wait=True), await kill(),
    await terminate(), await exited(), log, database, sql(query).
"""

from tests.loopback.faults import Fault
from tests.loopback.limits import Limits
from tests.loopback.people import Party, Person
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback

__all__ = ["BotProcess", "Fault", "Limits", "Loopback", "Party", "Person"]
