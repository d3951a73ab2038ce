"""The load benchmark's crowd, briefly. Speeds are the benchmark's business, not a test's."""

from benchmarks.load.runs import world


async def test_a_rush_with_no_tokens_queues_under_the_global_limit_and_every_table_is_updated():
    async with world(120, pictures=False) as (discord, bot, crowd):
        await bot.start()
        # Discord's rate, over a window that a busy test machine's pauses cannot overfill.
        discord.limits.global_window, discord.limits.global_rate = 4, 200
        boards = {party: party.channel.board for party in crowd.parties}
        for party in crowd.parties:
            party.people[0].command(party.channel, "table")
        await discord.until(
            lambda: all(old.id not in party.channel.messages for party, old in boards.items())
        )

    assert discord.counts["send"] + discord.counts["delete"] >= 240
    assert not discord.limited["global"]
    assert all(len(party.channel.boards) == 1 for party in crowd.parties)
