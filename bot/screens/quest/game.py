"""The Quest as the table shows it."""

from collections.abc import Mapping, Sequence

from bot.screens.game import OptionText, ScoreUnit, Topic
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.attempt_story import retold
from bot.screens.quest.decision import decision, name_move, picked
from bot.screens.quest.help import explain
from bot.screens.quest.highlights import best_moment, highlights
from bot.screens.quest.motives import explain_motive
from bot.screens.quest.news import news, own_result, story_and_lead, wins
from bot.screens.quest.pages import page
from bot.screens.quest.panel import ORDERS, panel
from bot.screens.quest.picture import picture
from bot.screens.quest.position import position
from bot.screens.quest.review import review
from bot.screens.quest.road import ROAD
from bot.screens.quest.story import story
from bot.screens.quest.task import task
from bot.screens.quest.terms import JEWEL, PROVISION, RING
from bot.screens.quest.topics import TOPICS
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event
from engine.games.quest.view import Phase, View

_VARIANTS = {
    "points": OptionText(
        Phrase("Character Points"), Phrase("At the end, your lowest track pays extra jewels.")
    ),
    "bitter": OptionText(
        Phrase("The Bitter End"),
        Phrase("If Smaug reaches Lake-town, everybody loses."),
        # Translators: it follows "Unrated:".
        why_unrated=Phrase("everybody can lose it"),
    ),
    "short": OptionText(
        Phrase("The Short Road"), Phrase("Two short legs, and the second ends at Smaug.")
    ),
}
# Translators: the starting levels, from the easiest.
_LEVELS = {
    "first": OptionText(
        Phrase("First game"), Phrase("Markers start two spaces up: an easier road.")
    ),
    "standard": OptionText(Phrase("Standard"), Phrase("Markers start one space up.")),
    "challenge": OptionText(
        Phrase("Challenge"), Phrase("Markers start at the bottom: Smaug is a real threat.")
    ),
}


class QuestScreens:
    """The Quest's `GameScreens`."""

    # Translators: the game's title: the Dwarves' quest for the Lonely Mountain.
    title = Phrase("The Quest")
    genre = Phrase("secret bids and dice")
    blurb = Phrase(
        "Secret bids and daring dice: win the most jewels before Smaug reaches Lake-town."
    )
    figures: Mapping[str, Phrase] = terms.FIGURES
    badges: tuple[str, ...] = ("🔴", "🟦", "🔶", "💜", "⭐")
    variants: Mapping[str, OptionText] = _VARIANTS
    levels: Mapping[str, OptionText] = _LEVELS
    orders: Mapping[str, OptionText] = ORDERS
    # Translators: a button that shows the player's secret cards.
    panel_name = Phrase("My hand")
    deals_hands = True
    is_memory_game = False
    # Translators: the title of a chart.
    race_caption = Phrase("Jewels by Adventure card")
    score_units: tuple[ScoreUnit, ...] = (
        # Translators: what the score counts, as in "most jewels". Provisions break a tie.
        ScoreUnit(Phrase("jewels"), terms.JEWELS),
        ScoreUnit(Phrase("provisions"), terms.PROVISIONS),
    )
    # Translators: the button shows the whole board: every leg, and the tracks.
    pages: Mapping[str, Phrase] = {ROAD: Phrase("Road")}
    topics: Mapping[str, Topic] = TOPICS

    story = staticmethod(story_and_lead)
    news = staticmethod(news)
    own_result = staticmethod(own_result)
    retold = staticmethod(retold)
    page = staticmethod(page)
    position = staticmethod(position)
    wins = staticmethod(wins)
    highlights = staticmethod(highlights)
    best_moment = staticmethod(best_moment)
    review = staticmethod(review)
    picture = staticmethod(picture)
    task = staticmethod(task)
    decision = staticmethod(decision)
    panel = staticmethod(panel)
    help = staticmethod(explain)
    picked = staticmethod(picked)
    name_move = staticmethod(name_move)
    explain_motive = staticmethod(explain_motive)

    def heading(self, reader: Reader, view: View) -> str:
        leg = view.leg
        # Translators: a leg is a part of the journey, and ends in an Adventure.
        if view.phase is Phase.BID:
            place = Phrase(
                "Leg {leg}/{legs}: {n} space to go",
                "Leg {leg}/{legs}: {n} spaces to go",
                n=len(leg.spaces) - view.position,
            )
        else:
            place = Phrase(
                "Leg {leg}/{legs}: card {card} of {cards}",
                card=len(leg.cards) - len(view.cards_left),
                cards=len(leg.cards),
            )
        where = reader.text(
            place,
            leg=view.leg_number + 1,
            legs=len(view.edition.legs),
        )
        smaug = reader.text("🐉 at Lake-town")
        if view.smaug:
            smaug = reader.plural(
                "🐉 {n} step from Lake-town", "🐉 {n} steps from Lake-town", view.smaug
            )
        return f"{where} · {smaug}"

    def standing(self, reader: Reader, view: View, seat: int) -> str:
        dwarf = view.dwarves[seat]
        ring = f" {RING}" if view.ring == seat else ""
        return f"{dwarf.jewels}{JEWEL} {dwarf.provisions}{PROVISION}{ring}"

    def log(
        self,
        reader: Reader,
        events: Sequence[Event],
        view: View,
        names: SeatNames,
        secrets_open: bool,
    ) -> list[str]:
        return story(reader, events, view, names)

    def left_out_of_log(self, reader: Reader, view: View) -> str:
        return ""

    def final_bonus(self, reader: Reader, view: View, seat: int) -> str:
        if "points" not in view.variants:
            return ""
        points = view.edition.tracks.points[min(view.dwarves[seat].markers)]
        # Translators: it follows a total, as in "41 jewels (6 from Character Points)".
        return reader.text("{jewels} from Character Points", jewels=points)

    def ending(self, reader: Reader, reason: str, everyone_loses: bool) -> str:
        if reason == "journey":
            return reader.text("The last Adventure is over, and Lake-town still stands.")
        if everyone_loses:
            return reader.text("Smaug reaches Lake-town: everybody loses.")
        return reader.text("Smaug reaches Lake-town, and the Quest ends early.")
