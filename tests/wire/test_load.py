"""The load benchmark's crowd, briefly. Speeds are the benchmark's business, not a test's."""

import time

from benchmarks.load.runs import world


async def test_a_rush_with_no_tokens_queues_under_the_global_limit_and_every_table_is_updated():
    async with world(120, pictures=False) as (discord, bot, crowd):
        await bot.start()
        boards = {party: party.channel.board for party in crowd.parties}
        for party in crowd.parties:
            party.people[0].command(party.channel, "table")
        await discord.until(lambda: discord.counts["send"] >= 20)
        time.sleep(1)  # the line stalls, so all that is sent meanwhile lands at once
        await discord.until(
            lambda: all(old.id not in party.channel.messages for party, old in boards.items())
        )

    assert discord.counts["send"] + discord.counts["delete"] >= 240
    assert not discord.limited["global"]
    assert all(len(party.channel.boards) == 1 for party in crowd.parties)
