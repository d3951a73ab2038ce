"""A try that is over: its turns beside par, the streak, the day's ranking and the next game."""

from collections.abc import Iterator

from bot.screens.daily import share
from bot.screens.markup import escape, moment
from bot.screens.names import member_names
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button, Screen
from bot.screens.table.buttons import review
from engine.model import daily
from engine.model.daily import Streak
from engine.storage.daily.tries import DayRanking, DayResult, Try

LAPSED = Phrase("This try lapsed: it was still unfinished ten minutes after its day ended.")


def result(reader: Reader, day_result: DayResult, user: int) -> Screen:
    own, is_todays = day_result.own, day_result.own.day >= day_result.today
    paragraphs = [
        [f"### {share.title(reader, own.day)}", *_score(reader, own)],
        [*_ranking(reader, day_result.ranking, own, user)],
        [_streak_line(reader, day_result.streak), next_game(reader, own.day, is_todays)],
    ]
    buttons = []
    if own.turns is not None and not own.is_shared:
        # Translators: posts the result in the channel.
        buttons.append(Button(reader.text("Share"), Action.SHARE, str(own.day), "primary"))
    buttons.append(review(reader, own.table_id))
    if not is_todays:
        buttons.append(play_today(reader))
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return Screen(text, user, (tuple(buttons),))


def spent(reader: Reader, day: int, user: int) -> Screen:
    """For someone who was forgotten after their try."""
    had = reader.text("You have had today's try, though its result was erased as you asked.")
    return Screen(f"{had} {next_game(reader, day, True)}", user)


def play_today(reader: Reader, gives_up: int | None = None) -> Button:
    """`gives_up` is the day of an unfinished try, which a press then ends."""
    return Button(reader.text("Play today's game"), Action.DAILY, str(gives_up or 0))


def next_game(reader: Reader, day: int, is_todays: bool) -> str:
    if not is_todays:
        return reader.text("A new day's game is open.")
    midnight = daily.start_of(day + 1)
    # Translators: such as "The next game opens in 5 hours, at 01:00."
    return reader.text(
        "The next game opens {when}, at {time}.", when=moment(midnight), time=moment(midnight, "t")
    )


def streak_parts(reader: Reader, streak: Streak) -> list[str]:
    """A paragraph for the stats page, unless its player has never had a try."""
    heading = reader.text("**The daily game**")
    return [f"{heading}\n{_streak_line(reader, streak)}"] if streak.best else []


def _streak_line(reader: Reader, streak: Streak) -> str:
    return reader.plural(
        "🔥 Streak: **{n} day**. Best: {best}.",
        "🔥 Streak: **{n} days**. Best: {best}.",
        streak.now,
        best=streak.best,
    )


def _score(reader: Reader, own: Try) -> Iterator[str]:
    if own.turns is None:
        ended = Phrase("This try was ended before every Dwarf was found.")
        yield reader.text(LAPSED if own.has_lapsed else ended)
        yield reader.text("It has no rank, but it counts for your streak.")
        return
    yield reader.plural(
        "You found every Dwarf in **{n} turn**.",
        "You found every Dwarf in **{n} turns**.",
        own.turns,
    )
    # Translators: par is the score to beat, as in golf.
    yield reader.plural(
        "Par is **{n} turn**: the hard AI's score on this deal.",
        "Par is **{n} turns**: the hard AI's score on this deal.",
        own.par,
    )
    if own.turns <= own.par:
        yield reader.text(
            Phrase("⭐ You beat par!") if own.turns < own.par else Phrase("⭐ You matched par!")
        )
    yield share.row(own.finds)
    yield share.key(reader)


def _ranking(reader: Reader, ranking: DayRanking, own: Try, user: int) -> Iterator[str]:
    if not ranking.top:
        return
    yield reader.plural(
        "**In this server** ({n} has finished)",
        "**In this server** ({n} have finished)",
        ranking.finishers,
    )
    names = member_names(reader, {line.user: line.name for line in ranking.top})
    for line in ranking.top:
        text = _line(reader, line.place, escape(names[line.user]), line.turns)
        yield f"**{text}**" if line.user == user else text
    if user not in names and ranking.place and own.turns:
        # Translators: stands for the reader's name in a ranking.
        yield f"**{_line(reader, ranking.place, reader.text('You'), own.turns)}**"


def _line(reader: Reader, place: int, name: str, turns: int) -> str:
    # Translators: such as "2nd Ann: 24 turns".
    return reader.plural(
        "{place} {name}: {n} turn",
        "{place} {name}: {n} turns",
        turns,
        place=reader.ordinal(place),
        name=name,
    )
