"""The short kill run. Its checks are in `tests.loopback.audit`, and raise when one fails."""

from tests.loopback.kill_run import AIMED, kill_run


async def test_games_lose_nothing_and_finish_though_the_bot_is_killed_five_times(tmp_path):
    figures = await kill_run(tmp_path, kills=5, tables=2, seed=1)

    assert figures["kills"].keys() >= set(AIMED) - {"repost"}
    assert sum(figures["kills"].values()) == 5
    assert figures["games"].keys() == {"hobbiton", "quest"}
    assert figures["moves"].keys() == {"person", "ai"}
    assert figures["screens_checked"] > figures["secret_screens"] > 0
