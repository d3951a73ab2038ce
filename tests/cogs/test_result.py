"""The message that ends a game says what decided it, and leads to its story."""

import re

import pytest
from msgspec.structs import astuple, replace

from bot.art.paint import paint
from bot.screens.reader import ENGLISH
from bot.screens.results.review import review_page
from bot.screens.table.log import events_of
from bot.screens.table.result import result
from bot.screens.table.seats import seat_names
from engine.games.quest import events as ev
from engine.games.quest.game import QUEST
from engine.games.registry import GAMES
from tests.bot.screens.tables import at_random, begin, lobby_of, review_of, sight_of
from tests.club import NAMES, text_of, whispered


def played(variant, seed=0):
    *_, match = at_random(begin(lobby_of(QUEST, ("Ann", "Ben", "Cat"), (variant,)), seed), seed)
    return match


def test_a_game_that_everybody_loses_has_no_places_and_no_podium():
    games = (played("bitter", seed) for seed in range(20))
    lost = next(match for match in games if match.table.result.everyone_loses)
    screen = result(ENGLISH, sight_of(lost))
    assert not re.search("1st|2nd|3rd|🥇| tie ", screen.text)
    assert screen.text.count("jewel") == 3
    assert screen.picture.scene.is_lost and not screen.picture.scene.has_podium
    assert screen.picture.alt.startswith("Everybody loses")


def test_each_total_says_what_character_points_added():
    match = played("points")
    (scored,) = (event for event in match.unsaved[-1].events if isinstance(event, ev.PointsScored))
    lines = result(ENGLISH, sight_of(match)).text.splitlines()
    assert any(scored.jewels)
    for name, jewels in zip(seat_names(ENGLISH, sight_of(match)).bold, scored.jewels, strict=True):
        assert any(name in line and f"({jewels} from Character Points)" in line for line in lines)


async def test_anyone_can_open_the_story_from_the_result(club):
    await club.begin("quest")
    await club.get_going()
    await club.confirm(club.ben, "leave", "Resign")
    before = text_of(club.results()[0])

    story = whispered(await club.eve.click(club.results()[0], label="Story"))

    assert "page 1 of" in story and "**Ben** resigns" in story
    assert text_of(club.results()[0]) == before


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_picture_tells_the_game_and_never_names_someone_forgotten(game):
    *_, match = at_random(begin(lobby_of(game, NAMES[: game.seats[-1]])))
    events = events_of(match.unsaved, match.table)

    picture = result(ENGLISH, sight_of(match), events).picture
    date, race, moment = astuple(picture.scene.keepsake)
    assert date == "15 January 2027" and moment in picture.alt
    scores = [placing.score[0] for placing in match.table.result.placings]
    assert [runner.scores[-1] for runner in race.runners] == scores
    assert len(paint(picture.scene)) <= 150_000

    (hero,) = (person for person in match.people.values() if person.name in moment)
    match.people[hero.id] = replace(hero, user=None, name=None)
    for screen in (
        result(ENGLISH, sight_of(match), events),
        review_page(ENGLISH, review_of(match, hero.id % 2)),
    ):
        assert not re.search(rf"\b{hero.name}\b", f"{screen.text} {screen.picture!r}")


def test_a_game_under_other_rules_is_reviewed_by_its_race_alone():
    match = played("points")
    match.table.rules_version = 0
    screen = review_page(ENGLISH, review_of(match, 0))
    assert "another version of the rules" in screen.text and screen.picture
