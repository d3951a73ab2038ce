"""A made-up language, which shows up any English that did not go through a reader.

It is English in full-width letters, with Russian's lists and numbers. It has only the messages
of the template, so a message that the template missed stays English too.
"""

import re
import string
from functools import cache
from gettext import NullTranslations
from unittest.mock import patch

from babel import Locale
from babel.messages.pofile import read_po

from bot.screens.languages import LANGUAGES
from bot.screens.reader import Reader
from scripts.translations import TEMPLATE

_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
_NARROW = {wide: letter for letter, wide in _WIDE.items()}
# Commands and other code, addresses, timestamps and the names of holes.
_NO_LANGUAGE = re.compile(r"```[^`]*```|`[^`]*`|https?://\S+|<t:\d+:\w>|[A-D][1-4]")


class _Catalogue(NullTranslations):
    def __init__(self):
        super().__init__()
        with TEMPLATE.open("rb") as file:
            messages = [message for message in read_po(file) if message.id]
        self._known = {(message.context, message.id) for message in messages}

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _widened(message) if (context, message) in self._known else message

    def ngettext(self, one, many, n):
        form = one if n == 1 else many
        return _widened(form) if (None, (one, many)) in self._known else form


@cache
def _widened(message):
    parts = re.split(r"(\{\w+\}|`[^`]*`)", message)
    return "".join(part if n % 2 else part.translate(_WIDE) for n, part in enumerate(parts))


PSEUDO = Reader(Locale("ru"), _Catalogue())


def everyone_reads_it():
    """A context in which the bot writes every message in it."""
    return patch.dict(LANGUAGES.readers, en=PSEUDO, clear=True)


def in_english(text):
    return text.translate(_NARROW)


def english_in(text, names=()):
    """The words that are not translated, apart from these names."""
    text = _NO_LANGUAGE.sub(" ", text.replace("\u00a0", " "))
    text = text.replace("\\", "").replace("\u200b", "")
    return [word for word in re.findall("[A-Za-z]+", text) if word not in names]
