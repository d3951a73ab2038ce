"""What the daily game adds to a private table."""

from collections.abc import Sequence

from bot.screens.daily import result, share
from bot.screens.markup import moment
from bot.screens.private.board import PrivateView
from bot.screens.private.kind import KindScreens
from bot.screens.reader import Reader
from bot.screens.screen import Button, Screen
from engine.model import daily


class DailyScreens(KindScreens):
    """Its facts are `DailyFacts`."""

    def above(self, reader: Reader, shown: PrivateView) -> Sequence[str]:
        table, day = shown.seen.table, _day(shown)
        turn = reader.text("Turn {number}", number=table.turn)
        lines = [f"**{share.title(reader, day)}** · {turn}"]
        if shown.facts.follows_a_lapse:
            lines.insert(0, reader.text("-# Your last try lapsed unfinished. This is a new one."))
        if not table.moves:
            lines.append(
                reader.text(
                    "Find all ten 🧔 Dwarves in the fewest turns, and remember what you lift. "
                    "You have one try, on the same deal as everyone in this server."
                )
            )
        if _is_overdue(shown):
            lines.append(
                reader.text(
                    "⏳ This game's day is over, and it lapses {when}. Finish it first, or give it "
                    "up with **Play today's game**.",
                    when=moment(daily.closes_at(day)),
                )
            )
        elif not table.moves:
            # Translators: {when} is such as "in 5 hours".
            lines.append(
                reader.text(
                    "-# It closes {when}, and until then `/hobbit daily` brings it back. New to "
                    "Hobbiton? Take its lesson first, with `/hobbit learn`.",
                    when=moment(daily.closes_at(day)),
                )
            )
        return lines

    def buttons(self, reader: Reader, shown: PrivateView) -> Sequence[Button]:
        return [result.play_today(reader, gives_up=_day(shown))] if _is_overdue(shown) else []

    def ending(self, reader: Reader, shown: PrivateView) -> Screen:
        user = shown.seen.viewer or 0
        if shown.facts.day_result is None:
            return result.spent(reader, _day(shown), user)
        return result.result(reader, shown.facts.day_result, user)


def _day(shown: PrivateView) -> int:
    assert shown.seen.table.day is not None
    return shown.seen.table.day


def _is_overdue(shown: PrivateView) -> bool:
    return daily.day_of(shown.seen.now + shown.seen.downtime) > _day(shown)
