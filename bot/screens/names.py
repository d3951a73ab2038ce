"""The one place where a member becomes the name that is shown.

Whatever a name holds, it can be seen, and told from the others on its screen. It is still users'
text, so it goes through `escape` or `as_label`.
"""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.scenes.letters import TITLE_LETTERS, composed, shortest
from bot.screens.markup import one_line, shorten
from bot.screens.reader import Reader

_SHORT_NAME = 12
_ID_DIGITS = 4
_MOST_ACCENTS = 4  # on one letter; a taller pile covers the lines around it
# Unicode calls these letters or signs, but they are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


class SeatNames(NamedTuple):
    """What to call each seat of a table: its person, or an AI's figure."""

    bold: tuple[str, ...]  # escaped, for text
    plain: tuple[str, ...]
    figures: tuple[str, ...]
    badges: tuple[str, ...]  # each figure's emoji
    pictured: tuple[str, ...]  # for scenes, where `name_lettering` draws them
    giving_figure: tuple[int, ...] = ()  # seats whose name already says their figure
    played_by_ai: tuple[int, ...] = ()  # seats, which need no advice

    def of(self, seats: Iterable[int]) -> list[str]:
        """For a blank, which the reader fills with a list in its language."""
        return [self.bold[seat] for seat in seats]


def shown_names(
    reader: Reader,
    typed: Sequence[str | None],
    marks: Sequence[str],
    must_mark: Collection[int] = (),
) -> list[tuple[str, bool]]:
    """The names for one screen, each with whether it holds its mark.

    The marks must all differ. One stands in for a missing or invisible name, and follows a name
    that looks like another or whose place is in `must_mark`.
    """
    names = [_readable(reader, name) or mark for name, mark in zip(typed, marks, strict=True)]
    marked = [name == mark for name, mark in zip(names, marks, strict=True)]
    # Again, since somebody may be called just what another has now become.
    while alike := {place for place in (*must_mark, *_alike(names)) if not marked[place]}:
        for place in alike:
            names[place], marked[place] = f"{names[place]} ({marks[place]})", True
    return list(zip(names, marked, strict=True))


def pictured_names(typed: Sequence[str | None], figures: Sequence[str]) -> tuple[str, ...]:
    """By seat. The figure stands in where a name cannot be drawn, or might pass for another."""
    names = [_drawable(name) or figure for name, figure in zip(typed, figures, strict=True)]
    # Again, since somebody may be called after the figure that has now stood in.
    while alike := [
        seat
        for seat in (*_alike(names), *_alike([*map(shortest, names)]))
        if names[seat] != figures[seat]
    ]:
        for seat in alike:
            names[seat] = figures[seat]
    return tuple(names)


def member_names(reader: Reader, typed: Mapping[int, str | None]) -> dict[int, str]:
    """By user, away from any table. The end of a user's id does what a figure does at one."""
    digits = _ID_DIGITS
    while len({str(user)[-digits:] for user in typed}) < len(typed):
        digits += 1
    shown = shown_names(reader, [*typed.values()], [f"#{str(user)[-digits:]}" for user in typed])
    return {user: name for user, (name, _) in zip(typed, shown, strict=True)}


def member_name(reader: Reader, typed: str) -> str:
    """For the only member on a screen."""
    # Translators: in place of a name that cannot be seen. Word it to fit any gender.
    return _readable(reader, typed) or reader.text("A nameless player")


def _readable(reader: Reader, typed: str | None) -> str:
    if typed is None or reader.name_style == "figures" or not _look(typed):
        return ""
    runs = groupby(one_line(typed), lambda sign: unicodedata.category(sign) in ("Mn", "Me"))
    name = "".join(
        "".join(run)[: _MOST_ACCENTS if are_accents else None] for are_accents, run in runs
    )
    return shorten(name, _SHORT_NAME) if reader.name_style == "short" else name


def _drawable(typed: str | None) -> str:
    if typed is None or not _look(typed):
        return ""
    name = " ".join(composed(one_line(typed)).split())
    # A line of a picture has no room for a pile of loose accents.
    is_piled = any(all(pair) for pair in pairwise(map(unicodedata.combining, name)))
    return name if TITLE_LETTERS.issuperset(name) and not is_piled else ""


def _alike(names: Sequence[str]) -> list[int]:
    looks = [_look(name) for name in names]
    return [place for place, look in enumerate(looks) if looks.count(look) > 1]


def _look(name: str) -> str:
    """What is left without case, spaces and all that cannot be seen."""
    if name.isascii() and name.isalnum():
        return name.lower()
    return "".join(
        sign
        for sign in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(sign) not in ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
        and sign not in _BLANKS
    )
