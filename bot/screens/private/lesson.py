"""A lesson: a tip over the table, what comes after it, and its mention to a newcomer."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.screens.private.board import PrivateView
from bot.screens.private.kind import KindScreens
from bot.screens.private.practice_options import practice_button
from bot.screens.reader import Reader
from bot.screens.registry import COACHES, SCREENS, tips_for, title_of
from bot.screens.screen import Action, Button, Screen
from bot.screens.table import recap
from bot.screens.table.fit import Text, fitted
from bot.screens.table.result import result, result_of, verdict
from bot.screens.table.seats import seat_names
from engine.games.game import Game
from engine.games.registry import GAMES

_LAST_LINES = 3  # of the story, over the ending


class LessonScreens(KindScreens):
    """A lesson's `KindScreens`."""

    def above(self, reader: Reader, shown: PrivateView) -> Sequence[str]:
        return [*(f"🎓 {tip.told(reader)}" for tip in tips_for(shown.seen)), ""]

    def ending(self, reader: Reader, shown: PrivateView) -> Screen:
        seen, table = shown.seen, shown.seen.table
        buttons = (
            practice_button(reader.text("Play a practice game"), table.game_id),
            *(_learn_button(reader, game) for game in GAMES.values() if game is not table.game),
            # Translators: a button. "It" is the lesson.
            Button(reader.text("Take it again"), Action.LEARN, table.game_id),
        )
        text = fitted(reader, lambda reader: _farewell(reader, shown))
        screen = Screen(text, seen.viewer, (buttons,), table.id)
        if result_of(seen).is_void:
            return screen
        return replace(screen, picture=result(reader, shown.public, shown.events).picture)


def mention(reader: Reader, game: Game, user: int, news: Screen | None) -> Screen:
    """For a person's first lobby. It joins any `news`, which they are being told anyway."""
    line = reader.text(
        "🎓 New to {game}? `/hobbit learn` teaches it in about three minutes. Only you see the "
        "lesson, and you keep your seat here.",
        game=title_of(game),
    )
    row = (_learn_button(reader, game),)
    if news is None:
        return Screen(line, user, (row,))
    return replace(news, text=f"{news.text}\n{line}", rows=(*news.rows, row))


def _learn_button(reader: Reader, game: Game) -> Button:
    label = reader.text("Learn {game}", game=title_of(game))
    return Button(label, Action.LEARN, game.id, emoji="🎓")


def _farewell(reader: Reader, shown: PrivateView) -> Text:
    """The message was the table until now, so it also tells what came of the last move."""
    seen, outcome = shown.public, result_of(shown.public)
    offer = reader.text("Next, try a practice game against the AI. Nobody else sees that either.")
    if outcome.ending not in ("played", "taught"):
        return Text([reader.text("The lesson has ended early."), offer])
    names, game_id = seat_names(reader, seen), seen.table.game_id
    how = reader.text("The lesson stops here, though a real game would go on.")
    if outcome.ending == "played":
        ending = SCREENS[game_id].ending(reader, outcome.reason, outcome.everyone_loses)
        how = f"{ending} {verdict(reader, seen, names)}"
    assert shown.seen.seat is not None
    window = recap.since_press(seen, shown.seen.seat)
    return Text(
        [reader.text("### 🎓 You have learnt {game}", game=title_of(seen.table.game))],
        recap.told(reader, seen, names, window, _LAST_LINES, shown.seen.seat),
        [how, "", reader.text(COACHES[game_id].beyond), "", offer],
    )
