"""Who a screen is written for. All text for players passes through a `Reader`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from gettext import NullTranslations
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_datetime, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from engine.model.table import Table

EDITION = "edition"  # the context of the built-in editions' text

# "short" cuts people's names, and "figures" puts each one's figure in their place.
NameStyle = Literal["full", "short", "figures"]


class Phrase:
    """English that is marked for translation before its reader is known.

    With `plural`, the blank `n` picks the form. `context` tells apart two meanings of one text.
    """

    def __init__(
        self, english: str, plural: str = "", /, *, context: str = "", **blanks: "Blank"
    ) -> None:
        self.english, self.plural, self.context, self.blanks = english, plural, context, blanks


Blank = str | int | Phrase | list[str] | list[Phrase]


@dataclass(frozen=True)
class Reader:
    """A language, and how names are shown. Each screen is given one."""

    locale: Locale
    catalogue: NullTranslations
    name_style: NameStyle = "full"
    is_terse: bool = False  # the message is short of room, so flavour is left out
    has_house_edition: bool = False  # whose text is shown as typed

    def text(self, message: str | Phrase, /, *, context: str = "", **blanks: Blank) -> str:
        """Translate a literal or a `Phrase`, and fill its blanks. It escapes nothing."""
        if isinstance(message, Phrase):
            blanks = message.blanks | blanks
            if message.plural:
                n = blanks.pop("n")
                assert isinstance(n, int)
                return self.plural(message.english, message.plural, n, **blanks)
            context, message = message.context, message.english
        if context:
            return self._fill(self.catalogue.pgettext(context, message), blanks)
        return self._fill(self.catalogue.gettext(message), blanks)

    def plural(self, one: str, many: str, n: int, /, **blanks: Blank) -> str:
        """The form that the language uses for `n`, which also fills the blank `{n}`."""
        return self._fill(self.catalogue.ngettext(one, many, n), {"n": n, **blanks})

    def printed(self, text: str) -> str:
        """A name or the flavour from an edition. It escapes nothing."""
        return text if self.has_house_edition else self.catalogue.pgettext(EDITION, text)

    def at(self, table: Table) -> "Reader":
        """For a screen that shows this table's edition."""
        is_house = table.options.edition is not None
        if is_house == self.has_house_edition:
            return self
        return replace(self, has_house_edition=is_house)

    def all_of(self, items: Iterable[str]) -> str:
        """Such as ``a, b and c``."""
        return format_list([*items], "standard", self.locale)

    def any_of(self, items: Iterable[str]) -> str:
        """Such as ``a, b or c``."""
        return format_list([*items], "or", self.locale)

    def series(self, items: Iterable[str]) -> str:
        """Such as ``a, b, c``."""
        # Babel's own list of this kind has an "and" in French, and is incomplete in German.
        between: str = self.locale.list_patterns["standard"]["middle"].format("", "")
        return between.join(items)

    def labelled(self, name: str, facts: Iterable[str]) -> str:
        """Such as ``Ann: a, b, c``."""
        # Translators: a player's name, and what is said of them. Only the colon is yours to set.
        return self.text("{name}: {facts}", name=name, facts=self.series(facts))

    def number(self, number: int) -> str:
        """Without grouping, since the large ones are ratings."""
        return _decimal(number, "0", self.locale)

    def tenths(self, number: float) -> str:
        """Such as ``2.5``."""
        return format_decimal(number, "0.0", self.locale)

    def signed(self, number: int) -> str:
        """Such as ``+2``."""
        return _decimal(number, "+0;-0", self.locale)

    def percent(self, chance: float) -> str:
        """Never rounds a real chance to 0%, or a real risk to 100%."""
        if 1e-9 < chance < 0.01:
            return f"<{self.whole_percent(0.01)}"
        if 0.99 < chance < 1 - 1e-9:
            return f">{self.whole_percent(0.99)}"
        return self.whole_percent(chance)

    def whole_percent(self, share: float) -> str:
        """Rounded to the nearest."""
        return _percent(round(share * 100), self.locale)

    def date(self, wall_time: float) -> str:
        """In UTC. Most text wants `moment`, which each reader sees in their own time."""
        return format_date(datetime.fromtimestamp(wall_time, UTC), "long", self.locale)

    def date_and_time(self, wall_time: float) -> str:
        """In UTC, for a menu, where Discord does not show a `moment`."""
        return format_datetime(datetime.fromtimestamp(wall_time, UTC), "short", locale=self.locale)

    def ordinal(self, number: int) -> str:
        """Such as ``2nd``."""
        return self.text(_ORDINALS.get(self.locale.ordinal_form(number), _OTHER_ORDINAL), n=number)

    def month(self, month: str) -> str:
        """Such as ``March 2026``, from ``2026-03``."""
        return format_skeleton("yMMMM", datetime.strptime(month, "%Y-%m"), locale=self.locale)

    def _fill(self, template: str, blanks: dict[str, Blank]) -> str:
        for name, blank in blanks.items():
            if not isinstance(blank, str):
                blanks[name] = self._shown(blank)
        return template.format_map(blanks)

    def _shown(self, blank: Blank) -> str:
        if isinstance(blank, str):
            return blank
        if isinstance(blank, int):
            return self.number(blank)
        if isinstance(blank, Phrase):
            return self.text(blank)
        return self.all_of(map(self._shown, blank))


# British, so a list has no comma before its "and".
ENGLISH = Reader(Locale("en", "GB"), NullTranslations())

# Translators: a place in a ranking. The context names CLDR's ordinal category.
_ORDINALS = {
    "one": Phrase("{n}st", context="ordinal: one"),
    "two": Phrase("{n}nd", context="ordinal: two"),
    "few": Phrase("{n}rd", context="ordinal: few"),
    "many": Phrase("{n}th", context="ordinal: many"),
}
_OTHER_ORDINAL = Phrase("{n}th", context="ordinal: other")


# Babel parses its pattern on every call, and a table shows the same few numbers again and again.
@lru_cache(maxsize=4096)
def _decimal(number: int, pattern: str, locale: Locale) -> str:
    return format_decimal(number, pattern, locale)


@lru_cache(maxsize=1024)
def _percent(hundredths: int, locale: Locale) -> str:
    return format_percent(hundredths / 100, locale=locale)
