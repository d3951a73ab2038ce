"""A hurried bot process on the loopback, watched for leaks for as long as it runs."""

import json
from contextlib import asynccontextmanager

from bot.delivery.updater import RETRY_DELAYS
from tests.loopback import BotProcess, Limits, Loopback

REQUEST_TIMEOUT = "bot.discord_api.inner_names.REQUEST_TIMEOUT"
HURRIED = {
    REQUEST_TIMEOUT: 3,
    "bot.discord_api.message_ref.ACKNOWLEDGEMENT_PATIENCE": 0.5,
    "bot.delivery.updater.RETRY_DELAYS": [0.05] * len(RETRY_DELAYS),
    "bot.discord_api.limits.RATE": 1000,
    "bot.discord_api.limits.GLOBAL_LIMIT": 1250,
    "bot.discord_api.limits.SPARE_RATE": 1000,
    "bot.delivery.frames.HELD_FOR": 0.05,
    "bot.delivery.slot.SECOND_LOOK": 0.5,
    "engine.storage.database.BUSY_TIMEOUT": 0.2,
    # Not sooner but never, so that no ping meets a fault that was meant for a board.
    "engine.model.schedule.PING_DELAY": 3600,
}
# These are in every hand panel that has cards to bid, or a bid made.
SIGNS_OF_A_HAND = (":bid:", "Press a card", "You bid", "Your cards: ")


@asynccontextmanager
async def open_house(folder, constants=None, tracebacks=False, **environment):
    leaks = []
    async with (
        Loopback(Limits.off(deadline=60)) as discord,
        BotProcess(discord, folder, HOBBIT_LOG_LEVEL="DEBUG", **environment) as bot,
    ):
        discord.on_message.append(lambda m: is_leak(discord, m) and leaks.append(repr(m)))
        bot.arguments = ["-m", "tests.wire.hurried", json.dumps(HURRIED | (constants or {})), "run"]
        await bot.start()
        yield bot
        hidden = bot.sql("SELECT hidden FROM tables WHERE state != 'null'")
    seeds = [json.loads(text)[key] for (text,) in hidden for key in ("seed", "ai_seed")]
    secrets = [discord.token, "interaction-token-", *seeds]
    sent, log = repr([call.body for call in discord.requests]), bot.log
    assert seeds
    assert " DEBUG " in log
    assert [secret for secret in secrets if secret in sent] == []
    assert [secret for secret in (*secrets, *SIGNS_OF_A_HAND) if secret in log] == []
    assert tracebacks or [line for line in log.splitlines() if "Traceback" in line] == []
    assert leaks == []
    assert discord.violations == []


def is_leak(discord, message):
    """A hand belongs to the person whom its first line names."""
    if not any(sign in f"{message.text}{message.components}" for sign in SIGNS_OF_A_HAND):
        return False
    reader, heading = discord.people.get(message.audience), message.text.splitlines()[0]
    return reader is None or not (reader.name in heading or f"<@{reader.id}>" in heading)
