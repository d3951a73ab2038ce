import gc
from io import BytesIO

import pytest
from PIL import Image

from tests.club import is_over, open_club
from tests.cogs.privacy.traces import forget


@pytest.fixture
async def club(tmp_path, seeded):
    async with open_club(tmp_path / "hobbit.db", pictures=True) as club:
        yield club


def picture(message):
    (attachment,) = message.attachments
    return attachment


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_the_lobby_the_table_and_the_result_each_carry_a_described_picture(club, game):
    await club.open(game)
    shown = [picture(club.board())]
    await club.press(club.ann, "Start")
    shown.append(picture(club.board()))
    await club.skip(is_over, short_by=1)
    await club.play()
    shown.append(picture(club.results()[0]))

    assert len({attachment.description for attachment in shown}) == 3
    with club.env.time_context():
        assert Image.open(BytesIO(await shown[-1].read())).width == 800


async def test_an_unchanged_picture_is_not_sent_again(club):
    await club.begin("quest")
    before = club.board()
    await club.move(club.ann)
    assert club.board().content != before.content
    assert picture(club.board()).id == picture(before).id
    await club.move(club.ben)
    assert picture(club.board()).id != picture(before).id


async def test_the_game_goes_on_in_text_when_an_upload_is_refused(club):
    await club.begin("hobbiton")
    before = club.board().content
    club.env.inject_error("PATCH", "*", status=400, code=50045, times=1)
    await club.move((await club.awaited())[0])
    assert club.board().content != before
    assert club.board().attachments == []
    assert "Dwarves to find" in club.board().content
    assert "Dwarves to find" not in before


async def test_an_uploaded_picture_is_freed_without_waiting_for_the_collector(club):
    gc.collect()
    gc.disable()
    try:
        await club.begin("hobbiton")
        jpeg = await picture(club.board()).read()
        buffers = [it for it in gc.get_objects() if type(it) is BytesIO and not it.closed]
    finally:
        gc.enable()
    assert jpeg not in [buffer.getvalue() for buffer in buffers]


async def drawn(club):
    """The table's picture, and its description."""
    with club.env.time_context():
        return await picture(club.board()).read(), picture(club.board()).description


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_a_new_nickname_and_forget_me_each_redraw_a_running_games_picture(club, game):
    await club.open(game, people=3, pace="relaxed")
    assert "Ben" in picture(club.board()).description
    await club.press(club.ann, "Start")
    first, _ = await drawn(club)

    club.env.backend.edit_member(club.guild.id, club.ben.id, {"nick": "Λοβηλία"})
    await club.press(club.ben, "Help")
    renamed, description = await drawn(club)
    assert renamed != first and "Λοβηλία" in description

    await forget(club, club.ben)
    forgotten, description = await drawn(club)
    assert forgotten not in (first, renamed) and "Λοβηλία" not in description


async def test_a_result_that_forget_me_brings_about_does_not_picture_the_name(club):
    await club.begin("quest")
    await forget(club, club.ben)
    assert picture(club.results()[0]).description == (
        "The podium of The Quest. Ann: place 1, crowned. Bofur: place 2, resigned. 1 January 2026."
    )
