"""`/hobbit learn`, and its one mention to a newcomer."""

import pytest

from bot.discord_api.limits import Limiter
from bot.screens.registry import tips_for
from bot.screens.screen import Action
from engine.games.registry import GAMES
from tests import private
from tests.club import controls, said, text_of
from tests.cogs.privacy.traces import forget


def mentions(club, member, channel=None):
    return sum("`/hobbit learn`" in text_of(it) for it in club.private(member, channel))


async def take_the_advice(club):
    """False once the lesson is over."""
    if match := await private.match_of(club, club.ann, "lesson"):
        advice = tips_for(match.view_for(club.ann.id, 0, 0))[-1].advises
        table = private.table_of(club, club.ann)
        await club.ann.click(table, custom_id=club.custom_id(table, advice))
    return bool(match)


@pytest.mark.parametrize("game", GAMES)
async def test_the_advice_wins_by_tokens_alone_and_leads_to_practice(club, monkeypatch, game):
    monkeypatch.delattr(Limiter, "turn")  # which every globally limited request waits for
    await club.command(club.ann, "learn", game=game)
    while await take_the_advice(club):
        pass

    (ending,) = club.private(club.ann)
    assert "You have learnt" in text_of(ending) and "**Ann** wins" in text_of(ending)
    assert "There are none yet" in said(await club.command(club.ann, "history"))
    await club.ann.click(ending, label="Play a practice game")
    assert (await private.match_of(club, club.ann, "practice")).table.game_id == game
    assert club.public() == club.dms(club.ann) == club.sql("SELECT * FROM standings") == []


async def test_it_comes_back_after_a_restart_until_the_other_game_is_asked_for(club):
    await club.command(club.ann, "learn", game="hobbiton")
    await take_the_advice(club)
    before = text_of(private.table_of(club, club.ann))
    await club.restart()

    await club.command(club.ann, "learn")
    assert text_of(private.table_of(club, club.ann)) == before

    await club.command(club.ann, "learn", game="quest")
    tables = club.sql("SELECT game, ending FROM tables ORDER BY rowid")
    assert tables == [("hobbiton", "ended"), ("quest", None)]


async def test_only_a_first_lobby_mentions_it_and_the_seat_is_kept(club):
    await club.command(club.cat, "learn")
    await club.open("hobbiton", people=3)
    assert [mentions(club, it) for it in club.members[:3]] == [1, 1, 0]
    assert not any("learn" in text_of(it) for it in club.public())

    await club.press_private(club.ben, "Learn Hobbiton")
    assert (await private.match_of(club, club.ben, "lesson")).table.game_id == "hobbiton"
    assert (await club.match()).seat_of(club.ben.id) is not None

    await club.restart()
    await club.open("quest", channel=(inn := club.guild.create_text_channel("inn")))
    assert mentions(club, club.ann, inn) == mentions(club, club.ben, inn) == 0


async def test_forget_me_takes_the_lesson_and_the_note_of_its_mention(club):
    await club.open("quest")
    await club.press_private(club.ben, "Learn The Quest")
    table = private.table_of(club, club.ben)
    (move, *_) = controls(table, Action.MOVE)

    await forget(club, club.ben)

    assert club.sql("SELECT 1 FROM tables WHERE NOT is_public") == []
    assert club.sql("SELECT name FROM players WHERE told_of_lessons") == [("Ann",)]
    assert said(await club.forge(club.ben, table, move.custom_id))


async def test_a_button_for_an_unknown_game_begins_nothing(club):
    await club.open("quest", people=1)
    answer = await club.forge(club.ann, club.private(club.ann)[-1], "h::learn::chess")
    assert "do not know" in said(answer)
    assert await private.match_of(club, club.ann, "lesson") is None


async def test_a_lesson_does_not_call_its_deal_a_secret(club):
    await club.command(club.ann, "learn")
    await club.press_private(club.ann, "More")
    page = text_of(club.private(club.ann)[-1])
    assert "same every time" in page and "secret seed" not in page
