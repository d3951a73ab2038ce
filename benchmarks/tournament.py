"""How soon 32 entrants are seated: `python -m benchmarks.tournament`.

The real bot, with workers and pictures, runs against the loopback server and its limits.
"""

import asyncio
import json
import sys
import tempfile
import time
from pathlib import Path

from bot.screens.registry import SCREENS
from engine.games.registry import GAMES
from engine.model.tournament.state import MOST
from tests.loopback import BotProcess, Limits, Loopback, Person
from tests.loopback.tournament import MANAGE_EVENTS, calls, threads_of

TARGET = 30  # seconds
LATENCY = 0.1  # added to every request
PATIENCE = 120


async def seat(game: str, folder: Path) -> dict[str, object]:
    """Someone is seated once they have their ping, their table's board and any hand."""
    async with (
        Loopback(Limits()) as discord,
        BotProcess(discord, folder, HOBBIT_WORKERS="1", HOBBIT_PICTURES="true") as bot,
    ):
        channel, organiser = discord.channel(), Person(discord, "Org")
        organiser.permissions |= MANAGE_EVENTS
        people = [Person(discord, f"Took{number:02}") for number in range(MOST)]
        await bot.start()
        discord.inject("*", applied=True, delay=LATENCY, times=None)
        organiser.command(channel, "tournament", game=game)
        (sign_up,) = await discord.until(lambda: channel.public, PATIENCE)
        for person in people:
            person.click(sign_up, "Join")
        await discord.until(lambda: f"{MOST} of {MOST}" in sign_up.text, PATIENCE)

        def all_are_seated() -> bool:
            tables = [it for it in threads_of(discord, channel) if it.board]
            called = " ".join(call.text for table in tables for call in calls(table))
            return all(
                f"<@{person.id}>" in called and (person.dms or not SCREENS[game].deals_hands)
                for person in people
            ) and all(f"<#{table.id}>" in sign_up.text for table in tables)

        began, before = time.monotonic(), discord.counts.total()
        organiser.click(sign_up, "Start")
        await discord.until(all_are_seated, PATIENCE)
        return {
            "seconds": round(time.monotonic() - began, 1),
            "requests": discord.counts.total() - before,
            "global_429s": discord.limited["global"],
            "other_429s": discord.limited.total() - discord.limited["global"],
            "bad_requests": len(discord.violations),
        }


def main() -> None:
    figures = {}
    for game in GAMES:
        with tempfile.TemporaryDirectory(prefix="hobbit-tournament-") as folder:
            figures[game] = asyncio.run(seat(game, Path(folder)))
    print(json.dumps(figures, indent=2))
    for it in figures.values():
        if it["seconds"] > TARGET or it["global_429s"] or it["bad_requests"]:
            sys.exit(f"Failed: all must be seated within {TARGET} s, with no global 429.")


if __name__ == "__main__":
    main()
