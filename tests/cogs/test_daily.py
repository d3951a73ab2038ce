"""The daily game, from the command to the day's close."""

import asyncio
import re

import pytest
from msgspec.structs import replace

from bot.discord_api.limits import Limiter
from bot.screens.controls import custom_id
from bot.screens.daily.share import row
from bot.screens.hobbiton.picture import picture
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from bot.screens.table.recap import on_the_board
from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLES
from engine.model.daily import DAY, GRACE, day_of
from engine.records import record, verify
from engine.storage.daily import tries
from engine.storage.history import Visibility
from tests import private
from tests.club import controls, labels, text_of, whispered
from tests.cogs.privacy.traces import another_server, forget, on_disk
from tests.daily import begin, pass_midnight, play_like_par, until_midnight, wall_time

NOON = DAY // 2


@pytest.fixture(autouse=True)
def one_deal(monkeypatch, request):
    """So that games go the same way on any date."""
    if "secret" not in request.node.name:
        monkeypatch.setattr("engine.services.daily.seed_for", lambda *_: derive_seed("a deal"))


@pytest.fixture
async def club(club):
    await pass_midnight(club, NOON)
    return club


def newest(club, member):
    return text_of(club.private(member)[-1])


async def streak(club, member):
    found = re.search(r"Streak: \*\*(\d+)", whispered(await club.command(member, "stats")))
    return int(found[1]) if found else None


async def press_story(club, member, table_id):
    press = custom_id(table_id, Action.STORY, "", "")
    return whispered(await club.forge(member, club.private(member)[-1], press))


async def check_record(club, member, table_id):
    asking = Visibility(club.guild.id, member.id, club.channel.id, (), (), (), False)
    with club.env.time_context():
        match, entries, _ = await club.bot.history.story(asking, table_id)
    file = club.settings.database.with_name("record.json")
    file.write_bytes(record.encode(record.record_of(match, entries)))
    verify.check_play(read := record.read_record(file), record.edition_of(read))


async def test_one_try_gives_a_result_and_nothing_is_public_until_share(club, monkeypatch):
    turn = Limiter.turn
    monkeypatch.delattr(Limiter, "turn")  # which every globally limited request waits for
    ann, table_id = club.ann, (await begin(club, club.ann)).table.id
    assert "Hint" not in labels(private.table_of(club, ann))
    hint = await club.forge(ann, club.private(ann)[0], custom_id(table_id, Action.HINT, "", ""))
    assert "Hints are only" in whispered(hint)
    await play_like_par(club, ann)

    ((turns, par),) = club.sql("SELECT turns, par FROM daily_tries")
    result = text_of(club.private(ann)[0])
    assert turns == par and f"in **{turns} turns**" in result and "matched par" in result
    assert f"1st Ann: {turns} turns" in result and "Streak: **1 day**" in result
    assert f"<t:{round(wall_time(club) + until_midnight(club))}:R>" in result
    assert await begin(club, ann) is None and newest(club, ann) == result
    assert club.public() == club.sql("SELECT * FROM standings") == []

    page = club.private(ann)[-1]
    (share,) = controls(page, Action.SHARE)
    assert "no finished" in whispered(await club.forge(club.ben, page, share.custom_id))
    await ann.click(page, label="Share")
    assert "already" in whispered(await club.forge(ann, page, share.custom_id))
    (post,) = map(text_of, club.public())
    assert re.search("^[🟢🟨🔻]{10}$", post, re.M) and not re.search("[A-D][1-4]", post)

    monkeypatch.setattr(Limiter, "turn", turn, raising=False)
    await pass_midnight(club, GRACE - 5)
    assert "Others can still play" in await press_story(club, ann, table_id)
    await club.env.advance_time(10)
    assert "lifts" in await press_story(club, ann, table_id)
    await check_record(club, ann, table_id)


def test_the_shared_row_has_a_sign_for_each_dwarf():
    assert row([1, 3, 6, 10, 15]) == "🟢🟢🟨🟨🔻"


async def test_the_ranking_shares_places_and_leaves_out_the_unfinished_and_the_departed(club):
    for member in club.members:
        await begin(club, member)
    scores = {"Ann": 30, "Ben": 20, "Cat": 20, "Dan": 10}

    async def finish(db):
        for at, (name, turns) in enumerate(scores.items()):
            await db.execute(
                "UPDATE daily_tries SET turns = ?, ended_at = ?"
                " WHERE player = (SELECT id FROM players WHERE name = ?)",
                (turns, -at, name),
            )
        await db.execute("UPDATE players SET has_left = 1 WHERE name = 'Dan'")
        return await tries.ranking(db, club.guild.id, today, 30)

    today = day_of(wall_time(club))
    top, finishers, place = await club.bot.database.write(finish)
    assert [(it.place, it.name) for it in top] == [(1, "Cat"), (1, "Ben"), (3, "Ann")]
    assert (finishers, place) == (3, 3)


async def test_a_secret_deal_is_one_servers_and_one_days_and_outlasts_an_upgrade(club, monkeypatch):
    channel, elsewhere, _ = await another_server(club)
    await club.command(elsewhere, "daily", channel)
    first = await begin(club, club.ann)

    async def other_par(deal):
        return 99

    with monkeypatch.context() as upgraded:
        edition = replace(built_in(HOBBITON), die=(6,) * 6)
        upgraded.setattr("engine.services.daily.built_in", lambda game: edition)
        upgraded.setattr("engine.services.daily.seed_for", lambda *_: derive_seed("new"))
        await club.restart()
        upgraded.setattr(club.bot.daily, "_find_par", other_par)
        second = await begin(club, club.ben)
    assert (second.state, second.edition) == (first.state, first.edition)
    assert len(club.sql("SELECT DISTINCT par FROM daily_tries WHERE guild = ?", club.guild.id)) == 1

    await pass_midnight(club, NOON)
    await begin(club, club.ann)
    seeds = [seed for (seed,) in club.sql("SELECT DISTINCT hidden ->> 'seed' FROM tables")]
    ((secret,),) = club.sql("SELECT value FROM meta WHERE key = 'daily_secret'")
    sent = repr([(request.path, request.json) for request in club.env.http_requests])
    assert len(seeds) == 3 and "Daily Hobbiton" in sent
    assert not any(hidden in sent for hidden in (secret, *seeds))


async def test_nothing_on_screen_names_a_token_of_an_earlier_turn(club):
    await begin(club, club.ann)
    for _ in range(14):
        await play_like_par(club, club.ann, moves=1)
        match = await private.match_of(club, club.ann, "daily")
        entries = await club.bot.history.entries(match.table)
        events = [event for entry in entries for event in entry.events][:-1]
        start = max(n for n, event in enumerate(events) if isinstance(event, ev.Rolled))
        last = entries[-1].events[-1]
        turn = {HOLES[e.hole] for e in (*events[start:], last) if hasattr(e, "hole")}
        table = private.table_of(club, club.ann)
        shown = text_of(table)
        for action in (Action.POSITION, Action.LOG, Action.HELP):
            press = custom_id(match.table.id, action, "", "")
            shown += whispered(await club.forge(club.ann, table, press))
        named = re.findall(r"(?:Dwarf|Hobbit|Rune|Food) (?:at|from) \W*([A-D][1-4])", shown)
        assert set(named) <= turn and (named or "empty" in shown)
        seen = club.bot.tables.view_for(match, None)
        drawn = picture(ENGLISH, seen.view, on_the_board(seen).events, ["Gandalf"], ["Ann"])
        holes = zip(HOLES, drawn.scene.holes, strict=True)
        assert {name for name, it in holes if it.lifted or it.mark or it.kept} <= turn
        await club.env.advance_time(2)  # for the throttle


async def test_a_try_can_be_finished_after_midnight_and_never_blocks_the_next(club):
    day = (await begin(club, club.ann)).table.day
    await begin(club, club.ben)
    await pass_midnight(club, 60)

    assert (await begin(club, club.ann)).table.day == day and "lapses" in newest(club, club.ann)
    await play_like_par(club, club.ann)
    await begin(club, club.ben)
    for member in (club.ann, club.ben):
        await club.press_private(member, "Play today's game")

    tries = "SELECT name, day - ?, ending FROM daily_tries JOIN players ON id = player"
    assert club.sql(f"{tries} ORDER BY 1, 2", day) == [
        ("Ann", 0, "played"),
        ("Ann", 1, None),
        ("Ben", 0, "ended"),
        ("Ben", 1, None),
    ]
    assert await streak(club, club.ann) == 2


async def test_an_unfinished_try_lapses_ten_minutes_after_its_day_and_says_so(club):
    table_id = (await begin(club, club.ann)).table.id
    await pass_midnight(club, GRACE - 5)
    await private.move(club, club.ann)
    await club.env.advance_time(10)

    assert "This try lapsed" in newest(club, club.ann)
    await check_record(club, club.ann, table_id)
    assert (await begin(club, club.ann)).table.id != table_id
    assert "Your last try lapsed" in newest(club, club.ann)


async def test_no_move_is_taken_after_the_close_though_the_timer_is_late(club, monkeypatch):
    await begin(club, club.ann)
    monkeypatch.setattr(club.bot.daily._scheduler, "is_closed", True)
    await pass_midnight(club, GRACE + 1)

    assert "has lapsed" in whispered(await private.move(club, club.ann))
    await begin(club, club.ann)
    assert club.sql("SELECT ending FROM daily_tries ORDER BY day") == [("lapsed",), (None,)]


async def test_forget_me_erases_the_tries_and_gives_no_second_one(club):
    await begin(club, club.ann)
    await forget(club, club.ann)
    await club.restart()

    assert await begin(club, club.ann) is None and "had today's try" in newest(club, club.ann)
    assert club.sql("SELECT * FROM daily_tries") == [] and await streak(club, club.ann) is None
    assert await begin(club, club.ben)
    ((kept,),) = club.sql("SELECT hash FROM daily_spent")
    await pass_midnight(club, GRACE + 1)
    assert on_disk(club.settings.database, kept, club.ann.id) == []
    assert await begin(club, club.ann)


@pytest.mark.parametrize(("is_down", "expected"), [(True, 2), (False, 1)])
async def test_only_the_bots_downtime_spares_a_streak(club, is_down, expected):
    await begin(club, club.ann)
    await (club.restart(2 * DAY) if is_down else club.env.advance_time(2 * DAY))
    await club.restart()
    await begin(club, club.ann)
    assert await streak(club, club.ann) == expected


@pytest.mark.unhurried
async def test_a_crash_after_idle_days_does_not_excuse_them(club, monkeypatch):
    await begin(club, club.ann)
    await club.env.advance_time(2 * DAY)
    monkeypatch.setattr("engine.storage.matches.stamp_clock", lambda *_: asyncio.sleep(0))
    await club.restart()  # with no last stamp
    assert await streak(club, club.ann) == 0


async def test_a_story_opens_by_the_trys_day_though_midnight_passes_as_it_begins(club, monkeypatch):
    """The day is read first. Then par takes a while, or the host's clock is set back."""
    today = day_of(wall_time(club))
    for member, day in ((club.ann, today - 1), (club.ben, today + 1)):
        with monkeypatch.context() as patched:
            patched.setattr(type(club.bot.daily), "today", day)
            patched.setattr(club.bot.daily._scheduler, "expect", lambda _: None)
            table_id = (await begin(club, member)).table.id
        with club.env.time_context():
            await club.bot.daily._lapse(table_id)
        if day > today:
            await pass_midnight(club, GRACE + 1)
        is_secret = "Others can still play" in await press_story(club, member, table_id)
        assert is_secret == (day > today)


async def test_a_try_says_when_it_closes_and_what_it_counts_for(club):
    await begin(club, club.ann)
    closes = round(wall_time(club) + until_midnight(club)) + GRACE
    assert f"closes <t:{closes}:R>" in newest(club, club.ann)
    assert "/hobbit learn" in newest(club, club.ann)
    await private.move(club, club.ann)
    assert "closes" not in newest(club, club.ann)
    await club.press_private(club.ann, "More")
    assert "day's ranking" in newest(club, club.ann) and "Unrated" not in newest(club, club.ann)
