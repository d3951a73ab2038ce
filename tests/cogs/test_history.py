import json
import re

import discord
import pytest

from bot.screens import replies
from bot.screens.controls import Control
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from engine.storage import history
from tests.bot.cli.test_verify import verify
from tests.club import components, controls, is_over, labels, said, text_of, whispered
from tests.cogs.time.watch import go_away


def listed(message):
    return [option.value for c in components(message) for option in getattr(c, "options", ())]


async def browse(club, member, **filters):
    whispered(await club.command(member, "history", **filters))
    return club.private(member)[-1]


async def open_newest(club, member):
    page = await browse(club, member)
    await member.select(page, listed(page)[:1], custom_id=components(page)[0].custom_id)
    return club.private(member)[-1]


async def download(club, member, path):
    await member.click(await open_newest(club, member), label="Record")
    (attachment,) = club.private(member)[-1].attachments
    path.write_bytes(await attachment.read())
    return json.loads(path.read_bytes())


async def read_story(club, member):
    await member.click(await open_newest(club, member), label="Story")
    pages = [club.private(member)[-1]]
    while "Later" in labels(pages[-1]):
        club.bot.throttle.forgive(member.id)
        await member.click(pages[-1], label="Later")
        pages.append(club.private(member)[-1])
    assert len({page.id for page in pages}) == 1
    assert "page 1 of" in pages[0].content
    return "\n".join(page.content for page in pages)


async def call_off(club, game, people=1):
    await club.begin(game, people=people, ai=1)
    table_id = (await club.match()).table.id
    await club.confirm(club.moderator(), "end", "End the game")
    club.bot.throttle.forgive(club.ann.id)
    return table_id


async def test_a_quests_record_verifies_against_the_hash_shown_at_its_start(club, tmp_path):
    await club.begin("quest", people=2, ai=1)
    more = whispered(await club.press(club.eve, "More"))
    (hash_line,) = (line for line in more.split("\n") if "SHA-256" in line)
    match = await club.match()
    hand = match.state.hands[match.seat_of(club.ann.id)]
    await club.skip(is_over)

    record = await download(club, club.eve, path := tmp_path / "record.json")

    lobby = ("--lobby=Ann", "--lobby=Ben", "--lobby=Dori")
    assert verify(path, "--hash", hash_line, *lobby)[0] == 0
    assert {move["maker"] for move in record["moves"]} == {None, "person", "ai"}
    private = [match.hidden.ai_seed, club.ann.id, club.ben.id, club.guild.id, *match.people]
    assert not [secret for secret in private if str(secret) in path.read_text(encoding="utf-8")]
    story = await read_story(club, club.eve)
    bids = [e["cards"] for m in record["moves"] for e in m["events"] if e["type"] == "bidsshown"]
    assert re.findall(r"__(\d+)__", story) == [str(card) for cards in bids for card in cards[:3]]
    first = re.search(r"Hands:.*\*\*Ann\*\* ([\d_ ]+)", story)[1]
    assert tuple(map(int, re.findall(r"\d+", first))) == hand


async def test_a_game_under_other_rules_has_a_story_but_no_replayed_hands(club, tmp_path):
    await club.begin("quest")
    await club.skip(lambda match: match.table.moves > 4)
    await club.confirm(club.ben, "leave", "Resign")
    assert "Hands:" in await read_story(club, club.eve)
    change = "UPDATE tables SET document = json_set(document, '$.rules_version', 99)"
    await club.bot.database.write(lambda db: db.execute(change))
    await club.restart()

    assert "Hands:" not in await read_story(club, club.eve)
    await download(club, club.eve, path := tmp_path / "record.json")
    assert verify(path)[0] == 4


async def test_hobbitons_story_tells_each_peek_and_a_forgotten_player_is_a_figure(club, tmp_path):
    await club.begin("hobbiton")
    await club.skip(is_over)
    forget = "UPDATE players SET user = NULL, name = NULL WHERE name = 'Ben'"
    await club.bot.database.write(lambda db: db.execute(forget))
    await club.restart()

    record = await download(club, club.eve, path := tmp_path / "record.json")
    story = await read_story(club, club.eve)

    assert verify(path)[0] == 0
    assert {s["figure"]: s["name"] for s in record["seats"]} == {"Gandalf": "Ann", "Dwalin": None}
    peeks = [e for move in record["moves"] for e in move["events"] if e["type"] == "peeked"]
    assert story.count("** saw ") == len(peeks) > 0
    for text in (story, text_of(await browse(club, club.eve))):
        assert "**Dwalin**" in text
        assert "Ben" not in text


async def test_the_list_is_paged_and_filtered_and_has_only_games_that_began(club, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    assert "There are none yet" in text_of(await browse(club, club.eve))
    games = [("quest", 2), ("hobbiton", 1), ("quest", 1), ("hobbiton", 2), ("quest", 1)]
    a, b, c, d, e = [await call_off(club, *game) for game in games]
    await club.open("quest")
    await club.command(club.ann, "end")
    await club.begin("quest")

    async def turn(label):
        await club.press_private(club.eve, label)
        page = club.private(club.eve)[-1]
        return listed(page), labels(page)

    assert listed(await browse(club, club.eve)) == [e, d]
    assert await turn("Older") == ([c, b], ["Newer", "Older"])
    assert await turn("Older") == ([a], ["Newer"])
    assert await turn("Newer") == ([c, b], ["Newer", "Older"])
    page = club.private(club.eve)[-1]
    await club.eve.select(page, [b], custom_id=components(page)[0].custom_id)
    assert (await turn("Back"))[0] == [c, b]
    assert await turn("Newer") == ([e, d], ["Older"])
    assert listed(await browse(club, club.eve, game="quest")) == [e, c]
    assert (await turn("Older"))[0] == [a]
    assert listed(await browse(club, club.eve, player=club.ben)) == [d, a]
    assert listed(await browse(club, club.eve, player=club.ben, game="quest")) == [a]
    assert listed(await browse(club, club.eve, player=club.eve)) == []


async def test_a_resigned_game_verifies_and_only_a_manager_is_offered_void(club, tmp_path):
    await club.begin("hobbiton")
    table_id = (await club.match()).table.id
    await club.confirm(club.ben, "leave", "Resign")
    role = club.guild.create_role("Thain", permissions=discord.Permissions(manage_guild=True))

    page = await open_newest(club, thain := club.member("Thain", roles=[role]))

    assert "🏆 **Ann** wins!" in text_of(page)
    assert text_of(page).endswith(f"\n*Table `{table_id}`*")
    assert [control.table for control in controls(page, Action.VOID)] == [table_id]
    assert labels(await open_newest(club, club.moderator())) == [
        "Story",
        "Review",
        "Record",
        "Back",
    ]
    await thain.click(page, label="Void")
    confirmation = club.private(thain)[-1]
    await thain.click(confirmation, custom_id=controls(confirmation, Action.VOID)[0].custom_id)
    assert "Void" not in labels(await open_newest(club, thain))
    assert "Void: " in text_of(await browse(club, thain))
    record = await download(club, club.ben, path := tmp_path / "record.json")
    assert record["result"]["void"]
    code, output = verify(path)
    assert code == 0
    assert "broken off ('last_person')" in output
    assert "a moderator voided it" in output


@pytest.mark.parametrize("case", ["running", "lobby", "another server", "dm"])
async def test_no_custom_id_opens_what_is_not_this_servers_finished_game(club, case):
    await (club.open if case == "lobby" else club.begin)("quest")
    table_id, actor, channel = (await club.match()).table.id, club.ann, club.channel
    if case == "lobby":
        await club.command(club.ann, "end")
    elif case != "running":
        await club.confirm(club.ben, "leave", "Resign")
    if case == "another server":
        guild = club.env.create_guild("Bree")
        actor, channel = guild.add_member(club.ann.user), guild.create_text_channel("inn")
    await club.command(actor, "history", channel)
    message = club.private(actor, channel)[-1]
    if case == "dm":
        actor, message = club.ann.user, club.dms(club.ann)[-1]
    refusals = (
        ENGLISH.text(replies.NOT_IN_HISTORY),
        "That works only in a server.",
        "a table somewhere else.",
    )

    for table in (table_id, ""):
        for action, argument in [
            (Action.STORY, ""),
            (Action.RECORD, ""),
            (Action.HISTORY, ".0..0"),
        ]:
            custom_id = Control(table, action, "", argument).custom_id
            answer = await club.forge(actor, message, custom_id, [table_id])
            assert whispered(answer).endswith(refusals)
    beyond = Control("", Action.HISTORY, "", f".{club.ann.id}.{table_id}.1").custom_id
    answer = await club.forge(actor, message, beyond)
    if case == "dm":  # the clicked panel names Ben by itself
        assert whispered(answer) == "That works only in a server."
        assert text_of(club.dms(club.ann)[-1]) == text_of(message)
    else:
        assert "Ben" not in said(answer)
    for argument in ("", "chess.0..0", f".{'9' * 19}..0"):
        custom_id = Control("", Action.HISTORY, "", argument).custom_id
        assert "do not know that button" in whispered(await club.forge(actor, message, custom_id))


@pytest.mark.parametrize("game", ["quest", "hobbiton"])
async def test_the_story_tells_who_left_and_does_not_credit_them_with_the_ais_moves(club, game):
    await club.begin(game, people=3)
    await club.get_going()
    await go_away(club, club.ben)
    await club.play(until=lambda match: "AI for **Ben**" in text_of(club.board()))
    await club.press(club.ben, "I'm back")
    await club.confirm(club.cat, "leave", "Resign")
    assert "**Cat** resigns" in whispered(await club.press(club.eve, "Log"))
    await club.skip(is_over)

    story = await read_story(club, club.eve)

    before, after = story.split("**Cat** resigns.")
    assert "AI for **Cat**" not in before
    assert after.count("**Cat**") == after.count("AI for **Cat**") > 0
    away, back = story.split("**Ben** is away, so the AI takes their seat.")[1].split("is back.")
    assert "AI for **Ben**" in away
    assert "AI for **Ben**" not in back
    assert "**Cat** won" not in text_of(*club.results())


async def test_history_for_someone_with_no_games_does_not_say_that_the_server_has_none(club):
    await call_off(club, "quest")
    assert "They have finished none" in text_of(await browse(club, club.eve, player=club.eve))


async def test_a_void_game_has_no_highlights_and_is_not_the_leaderboards_default(club):
    await club.begin("quest")
    await club.confirm(club.ben, "leave", "Resign")
    await club.env.advance_time(60)
    await club.begin("hobbiton")
    await club.skip(lambda match: any(len(held) > 4 for held in match.state.held))
    await club.confirm(club.moderator(), "end", "End the game")

    assert "Most pairs" not in text_of(club.results()[-1])
    assert "The Quest: leaderboard" in said(await club.command(club.eve, "leaderboard"))
    assert whispered(await club.command(club.eve, "rules")).startswith("### Hobbiton")


async def test_a_record_cannot_make_an_absentee_of_someone_who_played_on(club, tmp_path):
    await club.begin("quest")
    await club.get_going()
    await go_away(club, club.ben)
    await club.press(club.ben, "I'm back")
    await club.skip(is_over)
    record = await download(club, club.eve, path := tmp_path / "record.json")
    assert verify(path)[0] == 0

    for away, words in ((True, "missed too few turns"), (None, "but not of all")):
        next(seat for seat in record["seats"] if seat["name"] == "Ben")["away"] = away
        path.write_text(json.dumps(record))
        assert words in verify(path)[1]
