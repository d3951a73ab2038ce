"""Small languages that a test writes, and the bot then has in place of its own."""

from contextlib import contextmanager
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.screens.languages import LANGUAGES, Languages


def write_language(folder, code, translations):
    """A key is the English, or a plural's two forms, or `CONTEXT|English`."""
    messages = Catalog(code, fuzzy=False)
    for english, translation in translations.items():
        context, _, text = (
            english.rpartition("|") if isinstance(english, str) else ("", "", english)
        )
        messages.add(text, translation, context=context or None)
    with (path := folder / f"{code}.po").open("wb") as file:
        write_po(file, messages)
    return path


@contextmanager
def only_languages(folder, **languages):
    for code, translations in languages.items():
        write_language(folder, code, translations)
    with patch.dict(LANGUAGES.readers, Languages(folder).readers, clear=True):
        yield
