from engine.model.schedule import DAY
from tests.club import whispered
from tests.cogs.privacy.traces import kick


async def test_games_start_only_in_the_chosen_channels_and_their_threads(club):
    general = club.guild.create_text_channel("general")
    await club.set_up(channels=(club.channel.id,))

    refusal = whispered(await club.command(club.ann, "start", general))

    assert f"keeps its games in <#{club.channel.id}>" in refusal
    assert club.boards(general) == []
    for place in (club.channel, club.thread()):
        await club.command(club.ann, "start", place)
        assert club.board(place)


async def test_a_server_that_has_only_settings_is_deleted_like_any_other(club):
    await club.set_up(pace="slow")
    await club.stop_bot()
    kick(club)
    await club.restart()
    assert club.sql("SELECT guild FROM server_settings") == [(club.guild.id,)]

    await club.restart(downtime=31 * DAY)

    assert club.sql("SELECT * FROM server_settings") == []
