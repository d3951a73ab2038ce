from bot.screens.controls import Control
from bot.screens.screen import Action
from tests.club import controls, in_phase, is_over, labels, text_of, whispered


def newest(club, member):
    return text_of(club.private(member)[-1])


async def test_the_rules_are_private_and_default_to_the_channels_game(club):
    assert "The Quest: The aim" in whispered(await club.command(club.eve, "rules"))
    assert "Hobbiton: Moving" in whispered(await club.command(club.eve, "rules", topic="moving"))
    await club.open("hobbiton", people=1)
    assert "Hobbiton: The aim" in whispered(await club.command(club.eve, "rules"))

    page = club.private(club.eve)[-1]
    await club.eve.select(page, ["leaving"], custom_id=controls(page, Action.RULES)[0].custom_id)

    assert "Hobbiton: Leaving a game" in newest(club, club.eve)
    assert len(club.private(club.eve)) == 3
    assert len(club.public()) == 1


async def test_a_topic_of_the_other_game_says_so_and_leads_there(club):
    page = whispered(await club.command(club.ann, "rules", game="hobbiton", topic="bidding"))
    assert "“Bidding” belongs to The Quest" in page
    assert "Hobbiton: The aim" in page
    await club.press_private(club.ann, "The Quest: Bidding")
    assert newest(club, club.ann).startswith("### The Quest: Bidding")


async def test_help_and_more_lead_to_the_rules_and_the_log(club):
    await club.begin("hobbiton")
    for page in ("Help", "More"):
        for button, expected in (("Rules", "Hobbiton: The aim"), ("Log", "Nothing has happened")):
            await club.press(club.eve, page)
            await club.press_private(club.eve, button)
            assert expected in newest(club, club.eve)


async def test_the_log_pages_back_to_the_start_and_says_who_timed_out(club):
    await club.begin("quest")
    await club.skip(lambda match: match.state.leg == 1 and in_phase("offer")(match))
    (late,) = await club.awaited()
    await club.env.advance_time(121)

    latest = whispered(await club.press(club.eve, "Log"))
    assert f"Time ran out for **{late.name}**" in latest
    while "Earlier" in labels(club.private(club.eve)[-1]):
        await club.press_private(club.eve, "Earlier")
    assert "page 1 of" in newest(club, club.eve)
    assert "Leg 1 of 4 begins" in newest(club, club.eve)
    await club.press_private(club.eve, "Later")
    assert "page 2 of" in newest(club, club.eve)


async def test_made_up_pages_get_a_private_reason(club):
    await club.open("quest")
    table = (await club.match()).table.id
    for action, argument, reason in (
        (Action.RULES, "chess", "do not know"),
        (Action.RULES, "quest:moving", "do not know"),
        (Action.LOG, "-1", "do not know"),
        (Action.LOG, "", "has not begun"),
    ):
        custom_id = Control(table, action, "", argument).custom_id
        assert reason in whispered(await club.forge(club.eve, club.board(), custom_id))


async def test_the_result_has_highlights_from_the_whole_game(club):
    await club.begin("quest")
    await club.skip(is_over)
    (result,) = club.results()
    assert "💎 Richest card: " in text_of(result)
    assert "🐉" in text_of(result)
