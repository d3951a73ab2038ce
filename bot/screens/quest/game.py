"""The Quest as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence

from bot.art.quest.scene import picture
from bot.screens.game import Cast, Section, Topic
from bot.screens.quest.decision import decision, name_move, picked
from bot.screens.quest.help import explain
from bot.screens.quest.highlights import highlights
from bot.screens.quest.panel import panel
from bot.screens.quest.story import story
from bot.screens.quest.terms import JEWEL, PROVISION, RING, SMAUG, distance
from bot.screens.quest.topics import TOPICS
from bot.screens.screen import Picture
from bot.screens.words import count, escape
from engine.games.game import Event
from engine.games.quest.view import Phase, View


class QuestScreens:
    genre = "secret bids and dice"
    blurb = "Secret bids and daring dice: win the most jewels before Smaug reaches Lake-town."
    badges: tuple[str, ...] = ("🔴", "🟦", "🔶", "💜", "⭐")
    panel_name = "My hand"
    deals_hands = True
    fades = False
    score_names: tuple[tuple[str, str], ...] = (("jewel", "jewels"), ("provision", "provisions"))
    topics: Mapping[str, Topic] = TOPICS

    def duration(self, seats: int, slow: bool) -> str:
        return "two or three weeks" if slow else f"about {20 + 5 * seats} minutes"

    def heading(self, view: View) -> str:
        leg = view.leg
        if view.phase is Phase.BID:
            ahead = count(len(leg.spaces) - view.position, "space")
            place = f"{ahead} to {escape(leg.adventure)}"
        else:
            number = len(leg.cards) - len(view.cards_left)
            place = f"{escape(leg.adventure)}, card {number} of {len(leg.cards)}"
        legs = f"Leg {view.leg_number + 1}/{len(view.edition.legs)}"
        return f"{legs}: {place} · {SMAUG} {distance(view.smaug)}"

    def standing(self, view: View, seat: int) -> str:
        dwarf = view.dwarves[seat]
        ring = f" {RING}" if view.ring == seat else ""
        return f"{dwarf.jewels}{JEWEL} {dwarf.provisions}{PROVISION}{ring}"

    def story(self, events: Sequence[Event], view: View, cast: Cast) -> list[str]:
        return story(events, view, cast)

    def log(self, events: Sequence[Event], view: View, cast: Cast, secrets_open: bool) -> list[str]:
        return story(events, view, cast)

    def left_out_of_log(self, view: View) -> str:
        return ""

    def highlights(self, events: Sequence[Event], view: View, cast: Cast) -> Iterable[str]:
        return highlights(events, view, cast)

    def picture(self, view: View, events: Sequence[Event], figures: Sequence[str]) -> Picture:
        return picture(view, events, figures)

    def decision(self, view: View, cast: Cast) -> Section:
        return decision(view, cast)

    def panel(self, view: View, cast: Cast, answer: str | None) -> Section:
        return panel(view, cast, answer)

    def help(self, view: View, cast: Cast) -> str:
        return explain(view, cast)

    def picked(self, values: Sequence[str]) -> str:
        return picked(values)

    def name_move(self, view: View, cast: Cast, move: str) -> str:
        return name_move(view, move)

    def ending(self, reason: str, everyone_loses: bool) -> str:
        if reason == "journey":
            return "The last Adventure is over, and Lake-town still stands."
        loss = ": everybody loses" if everyone_loses else ", and the Quest ends early"
        return f"Smaug reaches Lake-town{loss}."
