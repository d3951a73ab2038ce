from discord import Locale
from discord.app_commands import TranslationContextLocation as Place
from discord.app_commands import Translator

from engine.games.game import AI_LEVELS
from engine.games.registry import GAMES
from tests.pseudo import PSEUDO, english_in

# What a user types stays as it is.
TYPED = {*GAMES, *AI_LEVELS, "all", "month"}
NAMES = (Place.command_name, Place.group_name, Place.parameter_name)


class Noting(Translator):
    def __init__(self):
        self.texts = []

    async def translate(self, string, locale, context):
        if locale is Locale.russian and context.location not in NAMES:
            write = string.extras.get("write", lambda reader: reader.text(string.message))
            self.texts.append(write(PSEUDO))


async def test_every_description_and_choice_can_be_translated(club):
    tree, translator = club.bot.tree, Noting()
    await tree.get_command("hobbit").get_translated_payload(tree, translator)

    assert len(translator.texts) > 30
    assert not [text for text in translator.texts if english_in(text, TYPED)]
