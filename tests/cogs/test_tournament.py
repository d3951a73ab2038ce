import re

import discord

from bot.screens.screen import Action
from tests.club import controls, labels, text_of, whispered
from tests.cogs.privacy.traces import forget, on_disk
from tests.cogs.time.watch import DAY, HOUR, MINUTE, ids, pinged
from tests.tournament import Cup


def champions(club):
    return [name for (name,) in club.sql("SELECT name FROM titles JOIN players ON id = player")]


def calls(club, thread):
    return [m.content for m in club.public(thread) if "your game has begun" in m.content]


async def test_five_people_play_a_round_and_a_final_across_restarts(club):
    cup = Cup(club, people=5)
    await cup.open(rounds=1)
    assert "5 of 32" in cup.shown and "Ties are settled" in cup.shown

    await cup.press(cup.organiser, "Start")

    first, second = threads = cup.threads
    assert [len(cup.seated(table)) for table in (0, 1)] == [3, 2]
    assert f"<#{first.id}>" in cup.shown and f"<#{second.id}>" in cup.shown
    assert pinged(club) == ids(cup.entrants)
    one, other = cup.seated(0)[0], cup.seated(1)[0]
    await club.get_going(second)
    await cup.hand_to(other, 1)
    assert len(club.points()) == 2
    assert "kept for a tournament" in whispered(await club.command(other, "start", second))
    await club.restart()
    await cup.hand_to(one, 0)
    await club.restart(downtime=MINUTE)

    assert len(cup.seated()) == 4 and {one, other} <= set(cup.seated())
    assert "The final" in cup.shown
    assert [len(calls(club, thread)) for thread in threads] == [2, 1]
    assert len(club.channel.threads) == 2

    await cup.hand_to(other)
    await club.restart()

    assert champions(club) == [other.name]
    assert "tournament" in whispered(await club.command(other, "stats")).lower()
    assert len(cup.posted) == 2
    assert all(f"**{other.name}** is the champion" in m.content for m in cup.posted)
    result = [m for m in club.public(first) if controls(m, Action.STORY)][-1]
    assert "Points before the final" in whispered(await one.click(result, label="Standings"))
    await club.command(other, "start", second)
    assert club.boards(second)

    boss, final = club.manager(), cup.stored.final.table_id
    await club.forge(boss, result, f"h:{final}:void::yes")

    assert champions(club) == []
    assert all("no champion" in m.content for m in cup.posted)


async def test_a_game_over_the_daily_cap_says_so_at_once_and_still_counts(club, monkeypatch):
    monkeypatch.setattr("engine.model.daily_cap.DAILY_CAP", 1)
    cup = Cup(club)
    await cup.begin(rounds=1)
    (thread,) = cup.threads
    assert "Unrated" not in text_of(club.board(thread))
    await club.get_going(thread)
    await cup.hand_to(club.ann)
    await cup.take_a_break()

    assert "Unrated: two of its people" in text_of(club.board(thread))
    await cup.hand_to(club.ben)
    assert champions(club) == ["Ben"]


async def test_it_takes_an_organiser_a_text_channel_and_the_bots_permissions(club):
    cup = Cup(club)
    assert "Manage Events" in whispered(await club.command(club.ann, "tournament"))
    in_thread = await club.command(cup.organiser, "tournament", club.thread())
    assert "not in a thread" in whispered(in_thread)
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    closed = club.guild.create_text_channel("closed", overwrites=denied)
    await club.env.settle()
    assert "Create Public Threads" in whispered(
        await club.command(cup.organiser, "tournament", closed)
    )
    await club.set_up(channels=(closed.id,))
    assert f"<#{closed.id}>" in whispered(await club.command(cup.organiser, "tournament"))
    assert club.sql("SELECT * FROM tournaments") == []

    await club.set_up(channels=(), game="hobbiton", pace="slow")
    await club.command(cup.organiser, "tournament")

    stored = cup.stored
    assert (stored.game_id, stored.options.pace, stored.length) == ("hobbiton", "slow", 3)
    assert "one at a time" in whispered(await club.command(cup.organiser, "tournament"))
    for label in ("Start", "Organise"):
        assert "Manage Events" in whispered(await cup.press(club.ann, label))
    assert "at least 4" in whispered(await cup.press(cup.organiser, "Start"))


async def test_the_organiser_sets_it_up_and_removes_someone_for_good(club):
    cup = Cup(club)
    await cup.open("quest")
    assert "3 rounds and a final" in cup.shown and "Short Road" in cup.shown

    await cup.choose("variants")
    await cup.select("pace", "slow")
    await cup.remove(club.ann)
    await cup.press(club.ben, "Leave")

    assert "Slow" in cup.shown and "Short Road" not in cup.shown
    assert "Cat, Dan" in cup.shown and "2 of 32" in cup.shown
    await club.env.advance_time(MINUTE)
    assert "removed you" in whispered(await cup.press(club.ann, "Join"))
    club.env.backend.delete_message(club.channel.id, cup.board.id)
    await club.env.settle()
    await cup.organise("Post it again")
    assert len(cup.posted) == 1

    await club.env.advance_time(DAY)
    assert "nobody started it" in cup.shown and labels(cup.board) == []
    await club.env.advance_time(DAY)
    assert club.sql("SELECT * FROM tournaments") == club.sql("SELECT * FROM owners") == []


async def test_a_later_start_seats_only_those_who_check_in(club):
    cup = Cup(club, people=5)
    await cup.open(in_hours=1, in_minutes=30)
    (stamp,) = re.findall(r"<t:(\d+):f>", cup.shown)
    assert abs(int(stamp) - club.env.now().timestamp() - 90 * MINUTE) < MINUTE
    assert "starts by itself" in whispered(await cup.press(cup.organiser, "Start"))

    await club.restart(downtime=76 * MINUTE)
    assert pinged(club) == ids(cup.entrants)
    for member in cup.entrants[1:]:
        await member.click(cup.posted[-1], label="Check in")
    await club.env.advance_time(14 * MINUTE + 8)

    assert ids(cup.seated()) == ids(cup.entrants[1:])
    assert len(cup.posted) == 1


async def test_a_table_that_sleeps_ends_and_its_no_shows_are_dropped(club):
    cup = Cup(club, people=5)
    await cup.begin()
    winner, *unhurried = cup.seated(1)
    await cup.hand_to(winner, 1)

    await club.env.advance_time(HOUR / 2 - 5 * MINUTE)

    assert cup.shown.count("**0** · no-show") == 3
    assert "Round 2 of 3" in cup.shown
    assert ids(cup.seated()) == ids([winner, *unhurried])


async def test_players_cannot_stop_a_game_until_the_tournament_is_cancelled(club):
    cup = Cup(club)
    await cup.begin()
    (thread,) = cup.threads
    await club.press(club.ann, "More", thread)
    more, table = club.private(club.ann, thread)[-1], cup.stored.current[0].table_id
    assert "Resign" in labels(more) and not controls(more, Action.PAUSE)
    assert "cannot be paused" in whispered(await club.command(club.ann, "end", thread))
    for action in ("pause", "end"):
        assert "cannot be paused" in whispered(
            await club.forge(club.ann, more, f"h:{table}:{action}::")
        )

    await cup.organise("Cancel the tournament", "Cancel the tournament")

    assert "ordinary games" in cup.shown
    assert "every person agrees" in whispered(await club.command(club.ann, "end", thread))


async def test_a_deleted_thread_is_a_draw_and_is_replaced(club):
    cup = Cup(club)
    await cup.begin()
    (thread,) = cup.threads

    club.env.backend.delete_channel(thread.id)
    await club.env.settle()

    assert "a draw for those who were there" in cup.shown and cup.shown.count("**6**") == 4
    await cup.take_a_break()
    assert cup.threads[0].id != thread.id and club.boards(cup.threads[0])

    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()

    assert cup.stored.cancellation == "channel_gone"


async def test_a_refused_thread_is_shown_and_tried_again(club):
    cup = Cup(club)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await cup.begin()
    assert "refused me a thread" in cup.shown

    await club.env.advance_time(MINUTE + 1)

    assert "refused" not in cup.shown and club.boards(cup.threads[0])


async def test_whoever_is_left_wins_once_the_rest_withdraw_are_removed_or_are_forgotten(club):
    cup = Cup(club)
    await cup.begin()
    (thread,) = cup.threads

    await cup.withdraw(club.ann)
    await cup.remove(club.ben)
    await forget(club, club.cat)

    match = await club.match(thread)
    assert ids([club.ben, club.dan]) == sorted(map(match.user_at, match.table.people))
    assert "Cat" not in cup.shown and "A forgotten player" in cup.shown
    await cup.resign(club.dan, thread)
    await club.env.advance_time(HOUR)
    assert champions(club) == ["Dan"]
    assert "Nobody else was left" in text_of(cup.posted[-1])
    assert on_disk(club.settings.database, club.cat.id) == []
    assert not club.bot.tournament_publisher._cache
