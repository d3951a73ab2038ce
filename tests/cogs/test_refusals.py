"""Clicks that must change nothing, and names that must stay text."""

import asyncio

import pytest

from bot.repeats import REPEAT_WITHIN
from bot.screens.controls import Control
from bot.screens.screen import Action
from tests.club import controls, text_of, whispered

JUNK = "'; DROP TABLE moves;--:²:@everyone"
SETTINGS = ["pace", "variants", "level", "edition", "figure", "seat", "ai:1", "start:1"]
BAD_SETTINGS = ["casual", "casual:2", "remove:", "remove:-1", "remove:²", "remove:4", "pace:x"]


@pytest.fixture
def unthrottled(monkeypatch):
    monkeypatch.setattr("bot.throttle.CLICKS", 10_000)


async def refusal(club, actor, message, custom_id, values=None):
    """Send a click, see that nothing stored or public changes, and return the private answer."""
    before = club.stored(), [text_of(m) for m in club.public()]
    answer = whispered(await club.forge(actor, message, custom_id, values))
    assert (club.stored(), [text_of(m) for m in club.public()]) == before, custom_id
    assert answer
    assert "went wrong" not in answer
    assert "DROP" not in answer
    return answer


async def test_a_wrong_player_a_bystander_and_a_stale_click_are_told_why(club):
    await club.begin("hobbiton")
    (mover,), board = await club.awaited(), club.board()
    other = club.ann if mover is club.ben else club.ben
    move = controls(board, Action.MOVE)[0].custom_id

    assert "not your turn" in await refusal(club, other, board, move)
    assert "no seat" in await refusal(club, club.cat, board, move)
    await mover.click(board, custom_id=move)
    await club.env.advance_time(REPEAT_WITHIN + 1)
    assert "moved on" in await refusal(club, mover, board, move)
    await club.confirm(other, "leave", "Resign")
    assert "game is over" in await refusal(club, mover, board, move)


@pytest.mark.unhurried
async def test_a_doubled_click_counts_once_and_only_a_late_repeat_is_answered(club):
    async def double(actor, message, action):
        ((revision,),) = club.sql("SELECT revision FROM tables")
        custom_id = controls(message, action)[0].custom_id
        clicks = (club.forge(actor, message, custom_id) for _ in range(2))
        first, second = await asyncio.gather(*clicks)
        assert not (first.followups or second.followups)
        await club.env.advance_time(REPEAT_WITHIN + 1)
        late = await club.forge(actor, message, custom_id)
        assert club.sql("SELECT revision FROM tables") == [(revision + 1,)]
        return whispered(late)

    await club.open("quest")  # only a first Join is answered, with a word on the lesson
    await club.press(club.ben, "Leave")
    await club.env.advance_time(REPEAT_WITHIN + 1)
    assert "already have a seat" in await double(club.ben, club.board(), Action.JOIN)
    assert "just been added" in await double(club.ann, club.board(), Action.ADD_AI)
    await club.press(club.cat, "Join")
    assert "no seat" in await double(club.cat, club.board(), Action.LEAVE)
    await club.press(club.ann, "Start")
    assert "already in" in await double(club.ann.user, *club.dms(club.ann), Action.MOVE)


@pytest.mark.parametrize("status", ["lobby", "playing", "over"])
async def test_every_action_with_a_made_up_tag_or_argument_is_refused(club, unthrottled, status):
    await (club.open if status == "lobby" else club.begin)("quest")
    table, board = (await club.match()).table, club.board()
    if status == "over":
        await club.confirm(club.ben, "leave", "Resign")

    for action in Action:
        for actor, tag, argument in (
            (club.ann, JUNK[:8], ""),
            (club.ann, "", JUNK),
            (club.ann, table.decision_tag, JUNK),
            (club.cat, JUNK[:8], JUNK),
        ):
            custom_id = Control(table.id, action, tag, argument).custom_id
            await refusal(club, actor, board, custom_id, [JUNK])
    assert "do not know" in await refusal(club, club.ann, board, f"h:{table.id}:ask::x")


async def test_made_up_settings_are_refused(club, unthrottled):
    await club.open("quest", people=1, ai=1)
    table, board = (await club.match()).table, club.board()

    for setting in SETTINGS:
        for value in (JUNK, "", "-1", "9" * 30):
            await refusal(club, club.ann, board, f"h:{table.id}:set::{setting}", [value])
    for setting in BAD_SETTINGS:
        await refusal(club, club.ann, board, f"h:{table.id}:set::{setting}", ["slow"])


async def test_ids_that_name_no_action_or_no_table_are_refused(club, unthrottled):
    await club.open("quest")
    table, board = (await club.match()).table, club.board()
    ids = ["", JUNK, "h::::", f"h:{table.id}", f"x:{table.id}:start::", f"h:{table.id}:win::"]
    ids += [f"h:{name}:{action}::" for name in ("", "' OR 1 --") for action in Action]

    for custom_id in ids:
        await refusal(club, club.ann, board, custom_id)


@pytest.mark.parametrize("status", ["lobby", "playing", "over"])
@pytest.mark.parametrize("place", ["channel", "server"])
async def test_a_table_cannot_be_reached_from_another(club, unthrottled, place, status):
    await (club.open if status == "lobby" else club.begin)("quest")
    table = (await club.match()).table
    if status == "over":
        await club.confirm(club.ben, "leave", "Resign")
    guild = club.guild if place == "channel" else club.env.create_guild("Bree")
    ann = club.ann if place == "channel" else guild.add_member(club.ann.user)
    inn = guild.create_text_channel("inn")
    await club.command(ann, "leaderboard", inn)

    for action in Action:
        is_move = action is Action.MOVE
        tag = table.decision_tag if is_move or action is Action.ADD_AI else ""
        control = Control(table.id, action, tag, "bid:0" if is_move else "")
        answer = await refusal(club, ann, inn.last_message, control.custom_id)
        # A finished game is open to its whole server.
        assert "somewhere else" in answer or (place, status) == ("channel", "over")


async def test_hostile_names_stay_text_and_ping_nobody(club):
    shown = {
        "@everyone": "@everyone",
        "__x__": r"\_\_x\_\_",
        "[a](b)": r"\[a\]\(b\)",
        "<@1>": r"\<@1\>",
        "x'); DROP TABLE players;\"": "x'\\); DROP TABLE players;\"",
    }
    host, *others = (club.member(f"user{n}", nick=name) for n, name in enumerate(shown))
    await club.command(host, "start")
    for member in others:
        await club.press(member, "Join")
    screens = [text_of(club.board())]
    await club.press(host, "Start")
    screens.append(text_of(club.board()))
    for member in others:
        await club.confirm(member, "leave", "Resign")
    screens += [text_of(*club.results())]
    await club.command(host, "leaderboard")
    screens.append(text_of(club.public()[-1]))

    for text in screens:
        assert "@everyone" not in text
        assert "<@" not in text
        for escaped in shown.values():
            assert f"{escaped}**" in text.replace("\u200b", "")
    assert {name for (name,) in club.sql("SELECT name FROM players")} == set(shown)
    for message in club.public():
        policy = club.env.backend.get_message(message.channel.id, message.id).allowed_mentions
        assert not (policy.everyone or policy.users or policy.roles)
        assert not (message.mention_everyone or message.mentions)
