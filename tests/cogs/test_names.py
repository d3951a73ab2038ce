"""Whatever a name holds, it is current, can be seen and told apart, and leaves the rest alone."""

import re
import unicodedata

import pytest

from tests.club import components, said, text_of, whispered

LOOK_ALIKES = [("Robin", "Robin"), ("Robin", "robin\u200b"), ("Robin", "Ｒｏｂｉｎ")]


def rename(club, *nicks):
    for member, nick in zip(club.members, nicks, strict=False):
        club.env.backend.edit_member(club.guild.id, member.id, {"nick": nick})


async def finish(club):
    await club.confirm(club.ben, "leave", "Resign")


async def look_back(club, command, member=None):
    return said(await club.command(member or club.eve, command))


@pytest.mark.parametrize("nicks", LOOK_ALIKES)
async def test_names_that_look_alike_are_told_apart_everywhere(club, nicks):
    rename(club, *nicks)
    await club.begin("quest")
    await club.move(club.ann)
    board = text_of(club.board()).replace("\\", "")
    assert f"**{nicks[0]} (Balin)** has bid. Waiting for **{nicks[1]} (Bofur)**." in board
    assert "**\u00a0(Balin)" not in board

    await finish(club)
    assert f"(Balin)** against **{nicks[1]} (Bofur)" in (await look_back(club, "history")).replace(
        "\\", ""
    )
    marks = re.findall(r"\(#(\d+)\)", (await look_back(club, "leaderboard")).replace("\\", ""))
    assert [str(m.id).endswith(n) for m, n in zip(club.members, marks, strict=False)] == [True] * 2
    assert len(set(marks)) == 2


async def test_nobody_passes_for_an_ai_or_for_someone_who_was_told_apart(club):
    rename(club, "Gloin", "Gloin (Balin)", "Cat")
    await club.open("quest", people=3, ai=1)
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")

    seats = [option.label for option in components(club.private(club.ann)[-1])[0].options]

    assert seats == ["Gloin (Balin)", "Gloin (Balin) (Bofur)", "Cat", "Gloin"]


@pytest.mark.parametrize("nick", ["\u3164", "\u2800\u2800", "\u200b\u0301"])
async def test_a_name_that_cannot_be_seen_gives_way(club, nick):
    rename(club, nick)
    await club.begin("quest")
    await club.move(club.ann)
    assert "**Balin** has bid" in text_of(club.board())

    await finish(club)
    assert f"1. \\#{str(club.ann.id)[-4:]}**" in await look_back(club, "leaderboard")
    assert "**A nameless player**" in await look_back(club, "stats", club.ann)


async def test_a_pile_of_accents_is_cut_down(club):
    rename(club, "A" + "\u0301" * 29 + "nn")
    await club.open("quest")
    assert "**A\u0301\u0301\u0301\u0301nn " in text_of(club.board())


def pulls_a_number_over(line):
    """By Unicode's rules, a digit joins right-to-left text before it that is not isolated."""
    is_backwards = False
    for kind in map(unicodedata.bidirectional, line):
        if kind in ("R", "AL", "L", "PDI"):
            is_backwards = kind in ("R", "AL")
        elif kind == "EN" and is_backwards:
            return True
    return False


async def test_a_right_to_left_name_leaves_the_numbers_after_it_alone(club):
    rename(club, "נועה", "سلمى")
    await club.begin("quest")
    await club.get_going()
    texts = [text_of(club.board()), whispered(await club.press(club.ann, "Log"))]
    await finish(club)
    texts += [text_of(club.results()[0]), await look_back(club, "leaderboard")]

    assert all("נועה" in text for text in texts)
    assert not [line for text in texts for line in text.splitlines() if pulls_a_number_over(line)]


@pytest.mark.parametrize("command", ["leaderboard", "history", "stats"])
async def test_looking_back_brings_a_name_up_to_date_for_everyone(club, command):
    await club.begin("quest")
    await finish(club)
    rename(club, "Annabel")

    assert "Annabel" in await look_back(club, command, club.ann)
    assert "1. Annabel**" in await look_back(club, "leaderboard")
    assert "**Annabel**" in await look_back(club, "history")


async def test_a_click_at_a_table_brings_a_name_up_to_date_but_one_in_a_dm_does_not(club):
    await club.begin("quest")
    rename(club, "Annabel")
    await club.press(club.ann, "Help")
    assert "**Annabel**" in text_of(club.board())

    await club.move(club.ann, by_dm=True)
    assert "**Annabel** has bid" in text_of(club.board())


async def test_looking_back_stores_no_name_that_was_not_stored(club):
    await club.command(club.eve, "preferences", pings=False)
    for command in ("leaderboard", "history", "stats"):
        await look_back(club, command)
    assert club.sql("SELECT name FROM players") == [(None,)]


async def test_everything_can_be_read_with_embeds_turned_off(club):
    await club.begin("quest")
    await finish(club)
    assert "Ann" in club.results()[0].content
    for command in ("leaderboard", "stats", "history"):
        await club.command(club.ann, command)
        assert "Ann" in club.channel.history(viewer=club.ann)[-1].content


async def test_a_full_history_of_the_longest_names_fits_one_message(club):
    rename(club, "<" * 32, "<" * 32)
    for _ in range(8):
        await club.begin("quest", ai=3)
        await finish(club)
        await club.env.advance_time(20)
    page = await look_back(club, "history")
    assert page.count("🏆") == 8
    assert "\n**8.** " in page
