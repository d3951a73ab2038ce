"""How a daily game went, in a row of emoji that names no hole."""

from collections.abc import Sequence
from itertools import pairwise

from bot.screens.markup import escape
from bot.screens.names import member_name
from bot.screens.reader import Reader
from bot.screens.screen import Screen
from engine.model import daily
from engine.storage.daily.tries import DayResult

# The most turns for each sign. The first covers two, so that no sign tells what one roll reached.
_QUICK, _STEADY = 2, 4


def row(finds: Sequence[int]) -> str:
    """A sign for each Dwarf, by the turns that it took to find."""
    waits = (turn - before for before, turn in pairwise([0, *finds]))
    return "".join("🟢" if n <= _QUICK else "🟨" if n <= _STEADY else "🔻" for n in waits)


def key(reader: Reader) -> str:
    return reader.text("-# Turns per Dwarf: 🟢 1–2, 🟨 3–4, 🔻 5+")


def title(reader: Reader, day: int) -> str:
    """The date is UTC's, so that everyone calls one game by one name."""
    return reader.text("Daily Hobbiton, {date}", date=reader.date(daily.start_of(day)))


def shared(reader: Reader, day_result: DayResult, name: str) -> Screen:
    """The one public message of the daily game."""
    own = day_result.own
    assert own.turns is not None
    lines = [
        f"**{title(reader, own.day)}**",
        # Translators: par is the score to beat, as in golf. {par} is a number.
        reader.plural(
            "**{name}** found every Dwarf in **{n} turn**. Par is {par}.",
            "**{name}** found every Dwarf in **{n} turns**. Par is {par}.",
            own.turns,
            name=escape(member_name(reader, name)),
            par=own.par,
        ),
        row(own.finds),
        key(reader),
        reader.text("-# Type `/hobbit daily` for your own try."),
    ]
    return Screen("\n".join(lines), None)
