import asyncio

from bot.screens.screen import Action
from engine.games.registry import GAMES
from engine.services import ratings
from tests.club import controls, labels, said, text_of, whispered
from tests.cogs.test_history import open_newest
from tests.cogs.test_ratings import ann_beats_ben, ben_resigns
from tests.cogs.time.watch import DAY
from tests.engine.storage.seasons import add_players, finish


async def ranking(club, member=None, **options):
    return said(await club.command(member or club.eve, "leaderboard", game="hobbiton", **options))


async def test_pages_turn_privately_and_always_show_the_callers_place(club):
    async def fill(db):
        await add_players(db, [*range(1, 13), club.ann.id], club.guild.id)
        for winner in range(1, 13):
            await finish(db, [winner, "easy"], game="hobbiton", guild=club.guild.id)
        await finish(db, ["easy", club.ann.id], game="hobbiton", guild=club.guild.id)

    await club.bot.database.write(fill)
    club.env.backend.edit_member(club.guild.id, club.ann.id, {"nick": f"Player {club.ann.id}"})
    assert f"13. Player {club.ann.id}**: 0 wins in 1 game" in await ranking(club, club.ann)
    (board,) = club.public()

    second = whispered(await club.ben.click(board, label="Next"))
    assert "Page 2 of 2" in second
    assert "Ben has no place" in second
    await club.press_private(club.ben, "Previous")
    assert "Page 1 of 2" in text_of(*club.private(club.ben))
    assert text_of(*club.public()) == text_of(board)
    for argument in ("chess:all:0", "quest:ever:0", "quest:all:-1", "quest:all", "quest"):
        forged = await club.forge(club.cat, board, f"h::board::{argument}")
        assert "do not know" in whispered(forged)


async def test_the_month_ranks_by_points_and_starts_afresh(club):
    await ann_beats_ben(club)
    month = await ranking(club, period="month")
    assert "1. Ann**: **1** point · 1 win in 1 game\n**2. Ben**: **-1** point" in month
    assert "you gain a point for each person you finish ahead of" in month

    await club.env.advance_time(32 * DAY)

    assert "Nobody has finished" in await ranking(club, period="month")
    assert "1. Ann**: 1 win in 1 game · rating **1138?**" in await ranking(club)


async def test_the_default_game_is_the_channels_latest_then_the_servers_then_the_quest(club):
    async def bare(channel=None):
        return said(await club.command(club.eve, "leaderboard", channel)).removeprefix("### ")

    side, unused = (club.guild.create_text_channel(name) for name in ("side", "unused"))
    assert f"Nobody has finished {GAMES['quest'].title} here yet" in await bare()
    await ann_beats_ben(club)
    assert (await bare(side)).startswith(GAMES["hobbiton"].title)
    await club.env.advance_time(60)
    await club.begin("quest", channel=side)
    await ben_resigns(club, side)
    assert (await bare()).startswith(GAMES["hobbiton"].title)
    assert (await bare(unused)).startswith(GAMES["quest"].title)


async def test_buttons_lead_to_the_other_game_and_period_even_from_an_empty_board(club):
    await ann_beats_ben(club)
    empty = (await club.command(club.eve, "leaderboard", game="quest")).response.message
    assert "1. Ann" in whispered(await club.eve.click(empty, label=GAMES["hobbiton"].title))
    await club.press_private(club.eve, "This season")
    (page,) = club.private(club.eve)
    assert "January 2026 season\n**1. Ann" in text_of(page)
    assert labels(page) == [
        *(g.title for g in GAMES.values() if g.id != "hobbiton"),
        "All time",
        "Hall of fame",
    ]


async def test_a_slow_leaderboard_is_acknowledged_and_answered_privately(club, monkeypatch):
    report = club.bot.database.report

    async def slow(*arguments, **options):
        await asyncio.sleep(0.1)
        return await report(*arguments, **options)

    monkeypatch.setattr(club.bot.extensions["cogs.leaderboard"], "PUBLIC_PATIENCE", 0.01)
    monkeypatch.setattr(club.bot.database, "report", slow)

    assert "Nobody has finished" in whispered(await club.command(club.ann, "leaderboard"))
    assert club.public() == []


async def test_stats_give_the_record_in_this_server_and_no_other(club):
    await ann_beats_ben(club, ai=1)
    bree = club.env.create_guild("Bree")
    inn, ann = bree.create_text_channel("inn"), bree.add_member(club.ann.user)

    here = whispered(await club.command(club.ben, "stats", player=club.ann))

    for fact in (
        "Rating: **1138**",
        "only the order among people",
        "normal AI: 1 win in 1 game",
        "1 now",
        "you: 1 ahead, 0 beh",
    ):
        assert fact in here
    assert "has not finished a game" in whispered(await club.command(ann, "stats", inn))
    for period in ("all", "month"):
        there = await club.command(ann, "leaderboard", inn, game="hobbiton", period=period)
        assert "Nobody has finished" in said(there)


async def test_a_manager_voids_a_game_once_and_later_ratings_are_rebuilt(club):
    await ann_beats_ben(club)
    after_one, boss = club.points(), club.manager()
    assert labels(*club.results()) == ["Rematch", "Review", "Story", "Leaderboard"]
    first = await open_newest(club, boss)
    await ann_beats_ben(club)
    confirmed = controls(first, Action.VOID)[0]._replace(argument="yes")
    forged = await club.forge(club.ben, club.results()[0], confirmed.custom_id)
    assert "Manage Server" in whispered(forged)
    await boss.click(first, label="Void")
    assert club.points() != after_one

    await club.press_private(boss, "Void the game")

    assert "already void" in whispered(await club.forge(boss, first, confirmed.custom_id))
    assert club.points() == after_one
    assert "Ann**: **1** point · 1 win in 1 game" in await ranking(club, period="month")
    await club.restart()
    assert (await club.bot.tables.get(confirmed.table)).table.result.is_void
    assert len(club.results()) == 2
    assert club.boards() == []


async def test_a_manager_cannot_void_their_own_loss_or_a_running_game(club):
    club.ben = club.members[1] = club.manager()
    await ann_beats_ben(club)
    page = await open_newest(club, club.ben)
    assert "another moderator" in whispered(await club.ben.click(page, label="Void"))

    await club.begin("quest")
    forged = f"h:{(await club.match()).table.id}:void::yes"
    assert "Only a finished" in whispered(await club.forge(club.ben, club.board(), forged))


async def test_a_rebuild_that_a_stop_cut_short_is_finished_at_the_next_start(club, monkeypatch):
    await ann_beats_ben(club)
    boss = club.manager()
    await boss.click(await open_newest(club, boss), label="Void")
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "settle", lambda *arguments: asyncio.sleep(0))
        await club.press_private(boss, "Void the game")
    assert club.points()

    await club.restart()

    assert club.points() == {}
