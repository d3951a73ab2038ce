"""The runs of the load benchmark. Each yields findings: a line, and whether it is on target."""

import asyncio
import gc
import json
import statistics
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.load.crowd import CLICK_EVERY, Crowd
from benchmarks.load.seeding import seed
from tests.loopback import BotProcess, Loopback
from tests.loopback.line import Line

AFTER_RESTART = 60  # seconds
ACKNOWLEDGED_MS, UPDATED_MS, MEGABYTES = 100, 500, 400
FLAT = 1.03
READY_SECONDS, QUIET_SECONDS, TRICKLE = 5, 5, 5
HOME_TABLES, HOME_MINUTES, OF_THE_BARE_BOT = 20, 4, 1.25


@asynccontextmanager
async def world(live, pictures=True, **seeding):
    settings = {"HOBBIT_WORKERS": "1", "HOBBIT_PICTURES": str(pictures)}
    with TemporaryDirectory(prefix="hobbit-bench-") as folder:
        async with (
            Loopback(record=False) as discord,
            BotProcess(discord, Path(folder), **settings) as bot,
        ):
            crowd = Crowd(discord, await seed(discord, bot.database, live, **seeding))
            gc.disable()  # the loopback's own pauses would be charged to the bot
            try:
                yield discord, bot, crowd
            finally:
                crowd.stop()
                gc.enable()
            assert not discord.violations, discord.violations[:3]
            assert "Traceback" not in bot.log, bot.log[-3000:]


def p99(seconds):
    return statistics.quantiles(seconds, n=100)[-1] * 1000


def family(bot):
    parent = psutil.Process(bot.process.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(bot):
    return sum(process.memory_info().rss for process in family(bot)) / 1e6


def cpu_seconds(bot):
    return [sum(process.cpu_times()[:2]) for process in family(bot)]


def speed(sample):
    acknowledged, updated = p99(sample.acknowledged), p99(sample.updated)
    line = (
        f"{sample.clicks / sample.seconds:.1f} clicks/s, p99 {acknowledged:.0f} ms to acknowledge "
        f"and {updated:.0f} ms to update (median {statistics.median(sample.updated) * 1000:.0f}), "
        f"{sample.limited_a_click:.2f} limited requests a click"
    )
    return line, acknowledged <= ACKNOWLEDGED_MS and updated <= UPDATED_MS


async def steady(tables, minutes):
    async with world(tables) as (discord, bot, crowd):
        await bot.start()
        crowd.play_at_leisure()
        cold = await crowd.watch(AFTER_RESTART)
        yield f"first minute after a restart: {speed(cold)[0]}", None
        used, memory = cpu_seconds(bot), []
        watching = asyncio.create_task(crowd.watch(minutes * 60))
        while not (await asyncio.wait([watching], timeout=minutes * 6))[0]:
            memory.append(megabytes(bot))
        memory.append(megabytes(bot))
        sample = watching.result()
        line, is_fast = speed(sample)
        yield f"next {minutes:g} minutes: {line}", is_fast
        counted = sorted((sample.events + sample.requests).items())
        shares = {name: round(n / sample.clicks, 3) for name, n in counted}
        yield f"for each click: {shares}", None
        busy = [
            f"{(b - a) / sample.seconds:.0%}" for a, b in zip(used, cpu_seconds(bot), strict=False)
        ]
        yield f"CPU of the bot and its children: {', '.join(busy)} of a core", None
        yield f"{discord.limited['global']} global 429s", not discord.limited["global"]
        yield f"at most {max(memory):.0f} MB with the workers", max(memory) < MEGABYTES
        trend = " ".join(f"{size:.0f}" for size in memory)
        yield f"MB at each tenth: {trend}", memory[-1] <= memory[len(memory) // 2] * FLAT


async def stored(tables, minutes):
    async with world(tables, slow=9 * tables, outage=600) as (discord, bot, crowd):
        began = time.monotonic()
        await bot.start()
        party = crowd.parties[0]
        await party.people[0].click(party.channel.board, "Help").answered()
        ready = time.monotonic() - began
        yield (
            f"{10 * tables} open tables: first click answered {ready:.1f} s after launch",
            (ready <= READY_SECONDS),
        )
        edits = (await crowd.watch(QUIET_SECONDS)).requests["edit"]
        yield f"{edits} edits in the next {QUIET_SECONDS} s", edits <= TRICKLE * QUIET_SECONDS
        crowd.play_at_leisure()
        await crowd.watch(AFTER_RESTART)
        yield speed(await crowd.watch(min(minutes, 1) * 60))
        yield f"{discord.limited['global']} global 429s", not discord.limited["global"]


async def home(tables, minutes):
    """The bare bot is then given the same clicks, and sends the same texts and as many bytes."""
    async with world(HOME_TABLES) as (discord, bot, crowd):
        discord.line = Line(round_trip=0.1, bits_a_second=5e6)
        await bot.start()
        crowd.play_at_leisure()
        await crowd.watch(CLICK_EVERY)
        ours = await crowd.watch(min(minutes, HOME_MINUTES) * 60)
        crowd.stop()
        await bot.terminate()
        answers = bot.folder / "answers.json"
        answers.write_text(json.dumps([(it.text, it.uploaded) for it in ours.updates]))
        bot.arguments = ["-m", "benchmarks.load.bare", str(answers)]
        await bot.start()
        bare = await crowd.repeat(ours)
    for name, sample in (("hobbit-bot", ours), ("bare bot", bare)):
        steps = statistics.quantiles(sample.updated, n=20)
        pictures = sum(bool(it.uploaded) for it in sample.updates)
        line = f"median {steps[9] * 1000:.0f} ms, p95 {steps[18] * 1000:.0f} ms"
        yield f"{name}: {len(sample.updated)} clicks, {pictures} new pictures, {line}", None
    ratio = statistics.median(ours.updated) / statistics.median(bare.updated)
    yield f"{ratio:.2f} times the bare bot's median", ratio <= OF_THE_BARE_BOT


async def ramp(tables, minutes):
    """Half as many again each time, until a latency target is missed."""
    is_fast = True
    while is_fast:
        tables += tables // 2
        async with world(tables) as (_, bot, crowd):
            await bot.start()
            crowd.play_at_leisure()
            await crowd.watch(AFTER_RESTART + CLICK_EVERY)
            used = cpu_seconds(bot)
            sample = await crowd.watch(2 * CLICK_EVERY)
            busy = max(b - a for a, b in zip(used, cpu_seconds(bot), strict=False)) / sample.seconds
            line, is_fast = speed(sample)
            yield f"{tables} tables: {line}; {busy:.0%} of a core, {megabytes(bot):.0f} MB", None


RUNS = {"steady": steady, "stored": stored, "home": home, "ramp": ramp}
