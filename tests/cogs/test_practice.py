"""`/hobbit practice`: starting, its options, coming back, and the record."""

import pytest
from msgspec.structs import replace

from bot.discord_api.limits import Limiter
from bot.screens.screen import Action
from engine.games.game import Outcome
from engine.games.quest.events import Won
from engine.model import ending
from engine.model.practice import PracticeChoice
from engine.model.schedule import HOUR
from tests import private
from tests.club import components, controls, labels, open_club, said, text_of, whispered

USUAL = PracticeChoice("quest", "normal", 2, ("short",), "standard")


async def practised(club):
    return PracticeChoice.of((await private.match_of(club, club.ann, "practice")).table)


async def choose(club, menu, *values):
    page = club.private(club.ann)[-1]
    (control,) = (it for it in controls(page, Action.PRACTICE_OPTIONS) if it.tag == menu)
    await club.ann.select(page, list(values), custom_id=control.custom_id)


async def finish(club, is_won):
    """As if the game had been played out. Returns the ending."""
    match = await private.match_of(club, club.ann, "practice")

    def played_out(match):
        seats = range(len(match.table.seats))
        scores = tuple((n + 10 * ((n in match.table.people) == is_won), 0) for n in seats)
        ending._finish(match, "played", Outcome("journey", scores))

    message = private.table_of(club, club.ann)
    with club.env._bot_scope():
        await club.bot.tables.act(match.table.id, played_out)
    await club.env.settle()
    return next(it for it in club.private(club.ann) if it.id == message.id)


async def test_one_command_begins_the_short_road_beside_a_channels_game(club):
    await club.begin("hobbiton")
    public = [text_of(it) for it in club.public()]

    await club.command(club.ann, "practice")

    assert await practised(club) == USUAL
    assert len(controls(private.table_of(club, club.ann), Action.MOVE)) == 5
    assert "💡" in whispered(await club.press_private(club.ann, "Hint"))
    assert [text_of(it) for it in club.public()] == public and club.dms(club.ann) == []
    assert (await club.match()).table.game_id == "hobbiton"


async def test_it_comes_back_in_any_channel_after_its_token_has_expired(club):
    await club.command(club.ann, "practice")
    await private.move(club, club.ann)
    before, inn = club.sql("SELECT count(*) FROM moves"), club.guild.create_text_channel("inn")
    await club.env.advance_time(HOUR)

    await club.command(club.ann, "practice", inn)
    await private.move(club, club.ann, inn)

    assert club.sql("SELECT count(*) FROM moves") > before
    assert club.sql("SELECT count(*) FROM tables") == [(1,)]


async def test_it_outlives_its_channel_and_its_players_absence(club):
    inn = club.guild.create_text_channel("inn")
    await club.command(club.ann, "practice", inn)
    await private.move(club, club.ann, inn)
    club.env.backend.delete_channel(inn.id)
    club.guild.remove_member(club.ann)
    await club.env.advance_time(HOUR)
    club.guild.add_member(club.ann.user)
    before = club.sql("SELECT count(*) FROM moves")

    assert "/hobbit practice" in whispered(await club.command(club.ann, "table"))
    await club.command(club.ann, "practice")
    await private.move(club, club.ann)

    assert club.sql("SELECT count(*) FROM moves") > before
    assert club.sql("SELECT ending FROM tables") == [(None,)]


async def test_none_of_its_clicks_makes_a_globally_limited_request(club, monkeypatch):
    monkeypatch.delattr(Limiter, "turn")  # which every such request waits for
    await club.command(club.ann, "practice")
    await private.move(club, club.ann)
    for label in ("Hint", "Help", "Road", "Options", "Start a new game", "More", "End the game"):
        await club.press_private(club.ann, label)
    question = club.private(club.ann)[-1]
    await club.ann.click(question, custom_id=controls(question, Action.END)[0].custom_id)
    await club.press_private(club.ann, "Play again")

    endings = club.sql("SELECT ending FROM tables ORDER BY rowid")
    assert endings == [("ended",), ("ended",), (None,)] and club.public() == []


async def test_its_options_are_not_those_of_the_channels_next_lobby(club):
    await club.command(club.ann, "practice")
    await club.command(club.ann, "start")
    assert (await club.match()).table.options.variants == ()


async def test_options_replace_the_game_and_are_remembered_for_each_game(club):
    await club.command(club.ann, "practice")
    await club.press_private(club.ann, "Options")
    await choose(club, "game", "hobbiton")
    await choose(club, "ai", "3:hard")
    await choose(club, "variants", "bilbo", "greed")
    page = club.private(club.ann)[-1]
    (start,) = controls(page, Action.PRACTISE_AS)
    for _ in range(2):
        await club.forge(club.ann, page, start.custom_id)

    chosen = PracticeChoice("hobbiton", "hard", 3, ("greed", "bilbo"), None)
    assert await practised(club) == chosen
    assert [it.id for it in private.copies(club, club.ann)] == [page.id]
    assert club.sql("SELECT ending FROM tables ORDER BY rowid") == [("ended",), (None,)]
    await club.restart()
    await club.command(club.ann, "practice", game="quest")
    assert await practised(club) == USUAL
    await club.command(club.ann, "practice", game="hobbiton", level="easy")
    assert await practised(club) == replace(chosen, level="easy")


async def test_a_game_under_way_is_never_ended_unasked(club):
    await club.command(club.ann, "practice")
    await private.move(club, club.ann)

    asked = await club.command(club.ann, "practice", level="hard")
    assert "ends your unfinished" in whispered(asked) and await practised(club) == USUAL
    await club.press_private(club.ann, "Back to my game")
    assert len(private.copies(club, club.ann)) == 1 and await practised(club) == USUAL

    await club.command(club.ann, "practice", level="hard")
    await club.press_private(club.ann, "Start a new game")
    assert await practised(club) == replace(USUAL, level="hard")


async def test_a_win_suggests_the_next_level_and_counts_only_in_ones_own_record(club):
    await club.command(club.ann, "practice")
    assert "Play the hard AI" not in labels(await finish(club, is_won=False))
    await club.press_private(club.ann, "Play again")
    assert "normal AI: 1 win in 2 games" in text_of(await finish(club, is_won=True))
    await club.press_private(club.ann, "Play the hard AI")
    assert await practised(club) == replace(USUAL, level="hard")

    assert "normal AI: 1 win in 2 games" in whispered(await club.command(club.ann, "stats"))
    assert "has not finished" in whispered(await club.command(club.ben, "stats", player=club.ann))
    assert "Ann" not in said(await club.command(club.ben, "leaderboard", game="quest"))
    assert "Ann" not in whispered(await club.command(club.manager(), "history"))
    assert "Ann" in whispered(await club.command(club.ann, "history"))


async def test_nobody_else_can_use_its_buttons(club):
    await club.command(club.ann, "practice")
    table, before = private.table_of(club, club.ann), club.stored()
    await club.command(moderator := club.moderator(), "rules")
    more = controls(table, Action.MORE)[0]
    others = [more._replace(action=Action.LOG), more._replace(action=Action.END, argument="yes")]

    for custom_id in [it.custom_id for it in (*components(table), *others)]:
        refusal = await club.forge(moderator, club.private(moderator)[0], custom_id)
        assert "somewhere else" in whispered(refusal)

    assert club.stored() == before


async def test_a_page_never_takes_the_tables_place(club):
    await club.command(club.ann, "practice")
    table = private.table_of(club, club.ann)
    log = controls(table, Action.MORE)[0]._replace(action=Action.LOG)

    await club.forge(club.ann, table, log.custom_id)

    assert text_of(private.table_of(club, club.ann)) == text_of(table)
    assert len(club.private(club.ann)) == 2


@pytest.mark.parametrize(
    "forged",
    ["practice::nim.", "begin::quest.easy.9..first", "begin::quest.easy.1.tent.first", "drill:ai:"],
)
async def test_a_made_up_choice_begins_nothing(club, forged):
    await club.command(club.ann, "rules")
    refusal = await club.forge(club.ann, club.private(club.ann)[0], f"h::{forged}")
    assert "do not know" in whispered(refusal) and club.sql("SELECT id FROM tables") == []


async def test_forget_me_deletes_the_games_the_record_and_the_choice(club):
    await club.command(club.ann, "practice", level="hard")
    await finish(club, is_won=True)
    await club.press_private(club.ann, "Play again")

    await club.confirm(club.ann, "privacy", "Forget me in this server")
    await club.press_private(club.ann, "Yes, forget me")

    assert club.sql("SELECT id FROM tables") == club.sql("SELECT * FROM moves") == []
    assert not club.bot.publisher._cache and not private.copies(club, club.ann)
    await club.command(club.ann, "practice")
    assert await practised(club) == USUAL


async def test_a_win_that_the_table_has_no_room_for_is_signed_and_in_the_log(tmp_path, seeded):
    async with open_club(tmp_path / "hobbit.db", pictures=True) as club:
        await club.command(club.ann, "practice")
        for _ in range(60):
            before = (await private.match_of(club, club.ann, "practice")).table.moves
            await private.move(club, club.ann)
            match = await private.match_of(club, club.ann, "practice")
            assert match, "no win was ever left out"
            news = [event for it in match.recent if it.number > before for event in it.events]
            message = private.table_of(club, club.ann)
            if "**Log** tells the rest" in text_of(message):
                break
            assert text_of(message).count(" wins **") >= sum(isinstance(it, Won) for it in news)
        assert "page" in whispered(await club.ann.click(message, label="Log"))
