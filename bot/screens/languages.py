"""The languages on offer: English, and one for each `.po` file in `bot/locale/`."""

import logging
from functools import cached_property
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import read_po

from bot.screens.catalogue import Catalogue
from bot.screens.reader import ENGLISH, Reader
from engine.model.table import DEFAULT_LANGUAGE

FOLDER = Path(__file__).parent.parent / "locale"

log = logging.getLogger(__name__)


class Languages:
    """A language's code is its file's name, such as `de` or `pt_BR`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def readers(self) -> dict[str, Reader]:
        """By code, with English first. The files are read once; one that cannot be is left out."""
        readers = {DEFAULT_LANGUAGE: ENGLISH}
        for path in sorted(self._folder.glob("*.po")):
            try:
                locale = Locale.parse(path.stem)
                with path.open("rb") as file:
                    messages = read_po(file, locale, ignore_obsolete=True)
                readers[path.stem] = Reader(locale, Catalogue(locale, messages))
            except (OSError, ValueError, LookupError, SyntaxError, UnknownLocaleError) as error:
                log.warning("Left out of the languages: %s: %s", path.name, error)
        return readers

    def nearest(self, wanted: str | None) -> str:
        """The language for a code of ours or of Discord's: its own, a sister form, or English."""
        code = (wanted or DEFAULT_LANGUAGE).replace("-", "_")
        if code in self.readers:
            return code
        language = code.partition("_")[0]
        return next(
            (it for it in self.readers if it.partition("_")[0] == language), DEFAULT_LANGUAGE
        )

    def reader(self, wanted: str | None) -> Reader:
        return self.readers[self.nearest(wanted)]

    def name(self, code: str) -> str:
        """In the language itself, so that its readers can find it in any menu."""
        locale = self.reader(code).locale
        name = (
            locale.get_language_name() if code == DEFAULT_LANGUAGE else locale.display_name
        ) or code
        return name[0].upper() + name[1:]


LANGUAGES = Languages(FOLDER)
