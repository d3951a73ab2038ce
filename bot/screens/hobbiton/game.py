"""Hobbiton as the table shows it."""

from collections.abc import Mapping, Sequence

from bot.screens.game import OptionText, ScoreUnit, Topic
from bot.screens.hobbiton.decision import decision, name_move
from bot.screens.hobbiton.forced import mark_forced
from bot.screens.hobbiton.help import explain
from bot.screens.hobbiton.highlights import best_moment, highlights
from bot.screens.hobbiton.lead import hauls
from bot.screens.hobbiton.log import left_out, log
from bot.screens.hobbiton.motives import explain_motive
from bot.screens.hobbiton.panel import panel
from bot.screens.hobbiton.picture import picture
from bot.screens.hobbiton.position import position
from bot.screens.hobbiton.review import review
from bot.screens.hobbiton.story import news, story
from bot.screens.hobbiton.task import task
from bot.screens.hobbiton.tokens import AMOUNTS, EMOJI, FIGURES, search_name
from bot.screens.hobbiton.topics import TOPICS
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event
from engine.games.hobbiton.view import View

_VARIANTS = {
    "greed": OptionText(
        Phrase("Dwarven Greed"), Phrase("Found a Dwarf? Risk it to lift up to four in a row.")
    ),
    "thorin": OptionText(
        Phrase("Thorin Arrives Last"), Phrase("One Dwarf is Thorin, who must be found last.")
    ),
    "bilbo": OptionText(
        Phrase("Bilbo the Burglar"), Phrase("A Hobbit pair with Bilbo also steals a Dwarf.")
    ),
    "paths": OptionText(
        Phrase("The Right Path"), Phrase("Every step must follow a path or a bridge.")
    ),
    "tent": OptionText(
        Phrase("The Market Tent"), Phrase("On a Map, fold the board into a new shape first.")
    ),
    "assisted": OptionText(
        Phrase("Assisted memory"), Phrase("Tokens that everyone has seen stay marked.")
    ),
}


class HobbitonScreens:
    """Hobbiton's `GameScreens`."""

    # Translators: the game's title, which is the book's village.
    title = Phrase("Hobbiton")
    # Translators: the kind of game.
    genre = Phrase("memory")
    blurb = Phrase("A memory game: search the Hobbit holes, and find the most Dwarves.")
    figures: Mapping[str, Phrase] = FIGURES
    badges: tuple[str, ...] = ("🧙", "🔨", "🏹", "🗡️")
    variants: Mapping[str, OptionText] = _VARIANTS
    levels: Mapping[str, OptionText] = {}
    orders: Mapping[str, OptionText] = {}
    # Translators: a button that shows the token at which the player looked in secret.
    panel_name = Phrase("My peek")
    deals_hands = False
    is_memory_game = True
    # Translators: the title of a chart.
    race_caption = Phrase("Dwarves by turn")
    score_units: tuple[ScoreUnit, ...] = (
        # Translators: what the score counts, as in "most Dwarves". Tokens break a tie.
        ScoreUnit(Phrase("Dwarves"), AMOUNTS["dwarf"]),
        ScoreUnit(Phrase("tokens"), Phrase("{n} token", "{n} tokens")),
    )
    pages: Mapping[str, Phrase] = {}
    topics: Mapping[str, Topic] = TOPICS

    story = staticmethod(story)
    news = staticmethod(news)
    position = staticmethod(position)
    log = staticmethod(log)
    left_out_of_log = staticmethod(left_out)
    highlights = staticmethod(highlights)
    best_moment = staticmethod(best_moment)
    review = staticmethod(review)
    picture = staticmethod(picture)
    task = staticmethod(task)
    decision = staticmethod(decision)
    panel = staticmethod(panel)
    help = staticmethod(explain)
    name_move = staticmethod(name_move)
    explain_motive = staticmethod(explain_motive)

    def wins(
        self, reader: Reader, events: Sequence[Event], view: View, names: SeatNames
    ) -> list[str]:
        return []  # its table has room for every rival's turn

    def heading(self, reader: Reader, view: View) -> str:
        search = search_name(reader, view.missing)
        if "tent" not in view.variants:
            return search
        # Translators: {shape} is the name of the shape that the board is folded into.
        board = reader.text(
            "{shape} board", shape=escape(reader.printed(view.edition.shapes[view.shape].name))
        )
        return f"{search} · {board}"

    def standing(self, reader: Reader, view: View, seat: int) -> str:
        dwarves, pairs = hauls(view)[seat]
        score = f"{dwarves}{EMOJI['dwarf']}"
        return f"{score} {reader.plural('+{n} pair', '+{n} pairs', pairs)}" if pairs else score

    def own_result(
        self, reader: Reader, events: Sequence[Event], view: View, names: SeatNames, seat: int
    ) -> Sequence[str]:
        """In a memory game, nothing stays on show."""
        return ()

    def retold(self, events: Sequence[Event], is_forced: bool) -> Sequence[Event]:
        """Its rules take the forced steps themselves, within a move."""
        return [*mark_forced(events)]

    def page(
        self, reader: Reader, view: View, names: SeatNames, figures: Sequence[str], key: str
    ) -> None:
        return None

    def picked(self, values: Sequence[str]) -> str:
        """Hobbiton has no select, so no values spell a move."""
        return ""

    def final_bonus(self, reader: Reader, view: View, seat: int) -> str:
        return ""

    def ending(self, reader: Reader, reason: str, everyone_loses: bool) -> str:
        return reader.text("The last Dwarf is found, and the party can begin.")
