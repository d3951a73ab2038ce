"""Choosing a language, for a table, a server or oneself."""

from bot.screens.languages import LANGUAGES
from bot.screens.reader import Phrase
from bot.screens.screen import Item

AUTOMATIC = "auto"  # the value that takes a choice back
GLOBE = "🌐"  # by which someone finds the menu in a language that they cannot read


def language_items(chosen: str | None) -> tuple[Item, ...]:
    current = chosen and LANGUAGES.nearest(chosen)
    return tuple(
        Item(LANGUAGES.name(code), code, emoji=GLOBE, default=code == current)
        for code in LANGUAGES.readers
    )


def own_language(code: str, is_chosen: bool) -> Phrase:
    """A line of the answer to `/hobbit preferences`."""
    name = LANGUAGES.name(code)
    if is_chosen:
        # Translators: {language} is a language's own name, such as "Deutsch".
        return Phrase("🌐 What only you see is in **{language}**, as you chose.", language=name)
    # Translators: {language} is a language's own name, such as "Deutsch".
    return Phrase(
        "🌐 What only you see is in **{language}**. It follows your Discord language, unless you "
        "set the `language` option.",
        language=name,
    )
