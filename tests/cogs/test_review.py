"""The Review button: where it is, who may open it, and when."""

import asyncio
import json

import pytest

from engine.services import reviews
from tests import daily, private
from tests.bot.cli.test_verify import ENDINGS
from tests.club import components, labels, text_of, whispered
from tests.cogs.test_first_release import channels  # noqa: F401
from tests.cogs.test_history import browse


async def resigned(club, game="quest"):
    """A game that Ben gives up after some random play. Returns its result."""
    await club.begin(game, pace="relaxed")
    await club.skip(lambda match: match.table.moves >= 50)
    await club.confirm(club.ben, "leave", "Resign")
    return club.results()[0]


async def open_in_history(club, member, table_id):
    page = await browse(club, member)
    await member.select(page, [table_id], custom_id=components(page)[0].custom_id)
    return club.private(member)[-1]


@pytest.mark.parametrize("game", ["quest", "hobbiton"])
async def test_each_player_gets_their_own_review_and_a_bystander_only_the_race(club, game):
    result = await resigned(club, game)
    before = club.stored(), text_of(result)

    ann, ben, eve = [
        whispered(await member.click(result, label="Review"))
        for member in (club.ann, club.ben, club.eve)
    ]

    assert "You won, since every other person resigned" in ann and "You resigned." in ben
    assert "the hard AI's estimates" in ann and "the hard AI's estimates" in ben
    assert ann.splitlines()[2:] != ben.splitlines()[2:]
    assert "**Ann** wins" in eve and "cost" not in eve
    assert (club.stored(), text_of(club.results()[0])) == before


async def test_a_running_game_has_no_review(club):
    await club.begin("quest")
    table_id = (await club.match()).table.id
    for custom_id in (f"h:{table_id}:review::", f"h::review::{table_id}", "h::review::'; --"):
        assert "review" not in whispered(await club.forge(club.ann, club.board(), custom_id))


async def test_a_daily_game_has_its_review_only_after_its_day_and_only_for_its_player(club):
    await daily.pass_midnight(club, 60)
    table_id = (await daily.begin(club, club.ann)).table.id
    await daily.play_like_par(club, club.ann, moves=4)
    await club.press_private(club.ann, "More")
    await club.press_private(club.ann, "End the game")
    await club.press_private(club.ann, "End the game")

    assert "Others can still play" in whispered(await club.press_private(club.ann, "Review"))
    await daily.pass_midnight(club, 601)
    page = await open_in_history(club, club.ann, table_id)
    assert "passed over no Dwarf" in whispered(await club.ann.click(page, label="Review"))
    bens = await browse(club, club.ben)
    assert "the review" not in whispered(await club.forge(club.ben, bens, f"h::review::{table_id}"))


async def test_a_practice_game_ends_with_its_review(club):
    await club.command(club.ann, "practice", game="hobbiton")
    await private.play(club, club.ann, "practice")
    ending = club.private(club.ann)[-1]

    assert "Hobbiton: the review" in whispered(await club.ann.click(ending, label="Review"))
    assert "Play again" in labels(club.private(club.ann)[-2])


async def test_every_game_of_the_first_release_has_a_review(club, channels, monkeypatch):  # noqa: F811
    monkeypatch.setattr("bot.throttle.CLICKS", 1000)
    monkeypatch.setattr("engine.storage.history.PAGE", 20)
    monkeypatch.setattr(reviews, "A_MINUTE", 1000)
    told = []
    for path in ENDINGS.glob("*.json"):
        page = await open_in_history(club, club.ann, json.loads(path.read_bytes())["table"])
        told.append(whispered(await club.ann.click(page, label="Review")))
    assert all(": the review" in text and "another version" not in text for text in told)
    assert any("Costly decisions" in text for text in told)
    assert any("You passed over" in text for text in told)


async def test_one_person_gets_only_so_many_reviews_a_minute(club, monkeypatch):
    monkeypatch.setattr(reviews, "A_MINUTE", 2)
    result = await resigned(club, "hobbiton")

    async def ask(member):
        await club.env.advance_time(10)  # or it is a double click
        return whispered(await member.click(result, label="Review"))

    assert ["the review" in await ask(club.ann) for _ in range(2)] == [True, True]
    assert "2 reviews a minute" in await ask(club.ann)
    assert "the review" in await ask(club.ben)
    await club.env.advance_time(61)
    assert "the review" in await ask(club.ann)


async def test_a_slow_review_holds_up_no_table_and_names_nobody_forgotten_meanwhile(
    club, monkeypatch
):
    monkeypatch.setattr(reviews, "AT_ONCE", 1)
    result, service = await resigned(club, "hobbiton"), club.bot.reviews
    ((table_id,),) = club.sql("SELECT id FROM tables")
    begun, may_end, analyse = asyncio.Event(), asyncio.Event(), service._analyse

    async def slowly(case):
        begun.set()
        await may_end.wait()
        return await analyse(case)

    service._analyse = slowly
    visibility = reviews.Visibility(club.guild.id, club.ann.id, 0, (), (), (), False)
    asked = asyncio.create_task(service.review(visibility, table_id))
    await begun.wait()

    assert "Many reviews" in whispered(await club.ben.click(result, label="Review"))
    await club.begin("hobbiton")
    await club.get_going()
    await club.bot.privacy.forget(club.ben.id, None)
    may_end.set()
    assert {person.name for person in (await asked).seen.people.values()} == {"Ann", None}
