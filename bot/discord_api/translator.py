"""The commands' descriptions and choices, in each of Discord's languages that the bot has."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.screens.languages import LANGUAGES
from bot.screens.markup import length
from engine.model.table import DEFAULT_LANGUAGE

LONGEST = 100

# What a user types, and the docs show, is the same everywhere.
_NAMES = (Place.command_name, Place.group_name, Place.parameter_name)


class CommandTranslator(app_commands.Translator):
    """Leaves in English a text that is too long, for which Discord would refuse every command."""

    def __init__(self) -> None:
        nearest = {locale: LANGUAGES.nearest(locale.value) for locale in discord.Locale}
        self._readers = {
            locale: LANGUAGES.reader(code)
            for locale, code in nearest.items()
            if code != DEFAULT_LANGUAGE
        }

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        reader = self._readers.get(locale)
        if reader is None or context.location in _NAMES:
            return None
        write = string.extras.get("write")
        text: str = write(reader) if write else reader.catalogue.gettext(string.message)
        return text if text != string.message and length(text) <= LONGEST else None
