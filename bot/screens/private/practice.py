"""What a practice game adds to a private table, and a person's record in practice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.screens.markup import length
from bot.screens.private.board import PrivateView
from bot.screens.private.kind import KindScreens
from bot.screens.private.practice_options import opponents, practice_button
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.results.leaderboard import wins_in_games
from bot.screens.screen import CONTENT_LIMIT, Action, Button, Screen
from bot.screens.table.result import result_of
from engine.games.game import AI_LEVELS
from engine.model.practice import PracticeChoice, level_after
from engine.storage.practice import Record

_RECORDS = {
    # Translators: {wins} is such as "2 wins in 5 games".
    "easy": Phrase("Your practice against easy AI: {wins}"),
    "normal": Phrase("Your practice against normal AI: {wins}"),
    "hard": Phrase("Your practice against hard AI: {wins}"),
}
_BEATEN = {
    # Translators: "normal" is the next level of AI. Word it to fit any gender.
    "easy": Phrase("**You have beaten the easy AI.** Are you ready for normal?"),
    "normal": Phrase("**You have beaten the normal AI.** Are you ready for hard?"),
    "hard": Phrase("**You have beaten the hardest AI.** `/hobbit start` opens a game for friends."),
}
_STEPS_UP = {"normal": Phrase("Play the normal AI"), "hard": Phrase("Play the hard AI")}


class PracticeScreens(KindScreens):
    """Its facts are its player's `Record`, once the game is over."""

    def above(self, reader: Reader, shown: PrivateView) -> Sequence[str]:
        """Only until their first move, so that the table stays short."""
        table = shown.seen.table
        if any(table.seats[seat].has_moved for seat in table.people):
            return ()
        choice, screens = PracticeChoice.of(table), SCREENS[table.game_id]
        return [
            # Translators: {opponents} is such as "2 easy AI players".
            reader.text(
                "**{game}**, against {opponents}.",
                game=screens.title,
                opponents=opponents(reader, choice.opponents, choice.level),
            ),
            reader.text(screens.blurb),
            reader.text(
                "-# There is no clock, and `/hobbit practice` brings this game back. "
                "**Hint** suggests a move."
            ),
        ]

    def buttons(self, reader: Reader, shown: PrivateView) -> Sequence[Button]:
        return [_options(reader)]

    def ending(self, reader: Reader, shown: PrivateView) -> Screen:
        seen, result = shown.seen, result_of(shown.seen)
        choice = PracticeChoice.of(seen.table)
        again = practice_button(reader.text("Play again"), choice.game_id, choice.level)
        if result.is_void:
            text = reader.text("This practice game was ended early, so it does not count.")
            return Screen(text, seen.viewer, ((again, _options(reader)),), seen.table.id)
        lines, buttons = [], [again, _options(reader)]
        if any(result.placings[seat].won for seat in seen.table.people):
            lines.append(reader.text(_BEATEN[choice.level]))
            if harder := level_after(choice.level):
                step_up = practice_button(reader.text(_STEPS_UP[harder]), choice.game_id, harder)
                buttons[:1] = step_up, replace(again, style="secondary")
        if counts := shown.facts.get(choice.game_id, {}).get(choice.level):
            lines.append(f"-# {_record(reader, choice.level, counts)}")
        screen = super().ending(reader, shown)
        text = "\n".join([screen.text, "", *lines])
        if length(text) > CONTENT_LIMIT:
            text = screen.text
        return replace(screen, text=text, rows=(tuple(buttons), *screen.rows))


def record_parts(reader: Reader, record: Record) -> Iterator[str]:
    """For `/hobbit stats`: a paragraph for each game."""
    for game_id, levels in record.items():
        title = SCREENS[game_id].title
        heading = reader.text("**{game}** in practice, which only you see", game=title)
        lines = (_record(reader, level, levels[level]) for level in AI_LEVELS if level in levels)
        yield "\n".join([heading, *lines])


def _record(reader: Reader, level: str, counts: tuple[int, int]) -> str:
    return reader.text(_RECORDS[level], wins=wins_in_games(reader, *counts))


def _options(reader: Reader) -> Button:
    return Button(reader.text("Options"), Action.PRACTICE_OPTIONS)
