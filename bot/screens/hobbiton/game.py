"""Hobbiton as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence

from bot.art.hobbiton.scene import picture
from bot.screens.game import Cast, Section, Topic
from bot.screens.hobbiton.decision import decision, name_move
from bot.screens.hobbiton.help import explain
from bot.screens.hobbiton.highlights import highlights
from bot.screens.hobbiton.log import left_out, log
from bot.screens.hobbiton.panel import panel
from bot.screens.hobbiton.story import story
from bot.screens.hobbiton.tokens import EMOJI, tokens
from bot.screens.hobbiton.topics import TOPICS
from bot.screens.screen import Picture
from bot.screens.words import escape
from engine.games.game import Event
from engine.games.hobbiton.view import View


class HobbitonScreens:
    genre = "memory"
    blurb = "A memory game: search the Hobbit holes, and find the most Dwarves."
    badges: tuple[str, ...] = ("🧙", "🔨", "🏹", "🗡️")
    panel_name = "My peek"
    deals_hands = False
    fades = True
    score_names: tuple[tuple[str, str], ...] = (("Dwarf", "Dwarves"), ("token", "tokens"))
    topics: Mapping[str, Topic] = TOPICS

    def duration(self, seats: int, slow: bool) -> str:
        return "a week or two" if slow else "about 15 minutes"

    def heading(self, view: View) -> str:
        search = f"{tokens(view.missing, 'dwarf')} to find" if view.missing else "All Dwarves found"
        if "tent" not in view.variants:
            return search
        return f"{search} · {escape(view.edition.shapes[view.shape].name)} board"

    def standing(self, view: View, seat: int) -> str:
        return f"{view.dwarves(seat)}{EMOJI['dwarf']}"

    def story(self, events: Sequence[Event], view: View, cast: Cast) -> list[str]:
        return story(events, view, cast)

    def log(self, events: Sequence[Event], view: View, cast: Cast, secrets_open: bool) -> list[str]:
        return log(events, view, cast, secrets_open)

    def left_out_of_log(self, view: View) -> str:
        return left_out(view)

    def highlights(self, events: Sequence[Event], view: View, cast: Cast) -> Iterable[str]:
        return highlights(events, view, cast)

    def picture(self, view: View, events: Sequence[Event], figures: Sequence[str]) -> Picture:
        return picture(view, events, figures)

    def decision(self, view: View, cast: Cast) -> Section:
        return decision(view, cast)

    def panel(self, view: View, cast: Cast, answer: str | None) -> Section:
        return panel(view)

    def help(self, view: View, cast: Cast) -> str:
        return explain(view, cast)

    def picked(self, values: Sequence[str]) -> str:
        """Hobbiton has no select, so no values spell a move."""
        return ""

    def name_move(self, view: View, cast: Cast, move: str) -> str:
        return escape(name_move(view, cast, move))

    def ending(self, reason: str, everyone_loses: bool) -> str:
        return "The last Dwarf is found, and the party can begin."
