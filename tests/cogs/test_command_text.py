"""The commands' descriptions and choices, in other languages."""

from unittest.mock import patch

from bot import create_bot
from bot.discord_api.commands import Registration
from bot.discord_api.translator import LONGEST
from bot.screens.languages import LANGUAGES
from bot.screens.markup import length
from bot.settings import Settings
from engine.games.registry import GAMES
from tests.catalogues import only_languages
from tests.club import open_club
from tests.pseudo import PSEUDO, english_in

# For names, descriptions and values together, of which each counts in its longest language.
LARGEST_COMMAND = 8000
OPENING = "Open a table in this channel"


async def commands(tmp_path):
    bot = create_bot(Settings(database=tmp_path / "hobbit.db", workers=0))
    await bot.load_commands()
    return await Registration(bot.tree, 1).wanted()


def parts_of(part):
    yield part
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from parts_of(inner)


def shown_field(part):
    return "name" if "value" in part else "description"


async def test_every_description_and_choice_is_translated_but_no_name(tmp_path):
    with patch.dict(LANGUAGES.readers, ru=PSEUDO):
        (command,) = await commands(tmp_path)
        as_they_are = {*GAMES, *map(LANGUAGES.name, LANGUAGES.readers)}

    parts = [part for part in parts_of(command) if part[shown_field(part)] not in as_they_are]
    assert len(parts) > 50
    for part in parts:
        assert not english_in(part[f"{shown_field(part)}_localizations"]["ru"], GAMES)
        assert "value" in part or not part.get("name_localizations")


async def test_the_commands_are_within_discords_limits_in_every_language(tmp_path):
    with patch("bot.discord_api.translator.LONGEST", 1000):  # or a long one is just left out
        (command,) = await commands(tmp_path)

    size = 0
    for part in parts_of(command):
        for field in ("name", "description", "value"):
            texts = [str(part.get(field, "")), *part.get(f"{field}_localizations", {}).values()]
            assert max(map(length, texts)) <= LONGEST, texts
            size += max(map(length, texts))
        assert len(part.get("options", ())) <= 25 and len(part.get("choices", ())) <= 25
    assert size <= LARGEST_COMMAND


async def test_a_changed_translation_is_registered_again(tmp_path):
    def registered():
        (command,) = club.env.backend.commands[None].values()
        (start,) = (option for option in command["options"] if option["name"] == "start")
        return start.get("description_localizations")

    async with open_club(tmp_path / "hobbit.db") as club:
        for translation in ("Abre una mesa", "Abre una mesa aquí"):
            with only_languages(tmp_path, es={OPENING: translation}):
                await club.restart()
                assert registered() == {"es-ES": translation, "es-419": translation}
                assert not await Registration(club.bot.tree, club.bot.application_id).differences()
        with only_languages(tmp_path, es={OPENING: "a" * (LONGEST + 1)}):
            await club.restart()
            assert not registered()
