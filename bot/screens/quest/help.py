"""The Quest's decision at hand, explained to a newcomer."""

from bot.screens.names import SeatNames
from bot.screens.quest.bid import has_third_card
from bot.screens.quest.outlook import tile_risks
from bot.screens.quest.terms import LIMITS, THRESHOLD
from bot.screens.reader import Phrase, Reader
from engine.games.quest.advance import AdvanceAnswers
from engine.games.quest.parts import DWARF_CARDS, AbilityCard
from engine.games.quest.view import Phase, View

_GOAL = Phrase(
    "Grow strong on the road, then roll for 💎 jewels in the Adventures. Most jewels wins."
)
_BID = Phrase(
    "Everyone picks one of their five cards in secret, in **My hand**. Cards run from 1 to "
    "{highest}. You can change yours until the last bid is in, and you draw a new one after.",
    highest=DWARF_CARDS,
)
_TRAVEL = Phrase(
    "The lowest bid takes space ①, the next lowest ②, and so on: bid low for an early space, high "
    "for a late one. What you gain helps in Adventures:\n"
    "**Initiative** adds 🛡️ shields to your dice, and the highest goes first.\n"
    "**Cunning** lets you reroll more dice.\n"
    "**Strength** adds 🪓 axes.\n"
    "🍞 **Provisions** top up a roll, and you need {least} in your pack to try.",
    least=THRESHOLD,
)
_RING = Phrase(
    "💍 **The Ring** turns one die to any face in every attempt, until someone takes it."
)
_PICTURE = Phrase(
    "-# In the picture, the dark band is what just happened. A row has each track's step and "
    "what it gives. A crown marks the leader, and a gold row whose turn it is."
)
_STEPS = {
    Phase.OFFER: Phrase(
        "**Attempt** rolls five dice for the 🛡️ shields, 🪓 axes and 🍞 provisions that the card "
        "needs. Your tracks add to them, Cunning lets you reroll once, and you can spend "
        "provisions and Abilities to fill a gap. The chance shown counts all of that. Win, and "
        "the jewels are yours; fail, and a Dragon tile hurts you or moves Smaug.\n"
        "**Pass** costs you nothing and hands the card on, but if everyone passes, Smaug moves. "
        "With fewer than {least} you must pass.",
        least=THRESHOLD,
    ),
    Phase.REROLL: Phrase(
        "The dice fall short. You get one reroll, of as many dice as your Cunning allows. "
        "**Reroll** is the best one, with its chance to win if you then spend what it takes. "
        "**Spend** shows when you could keep the dice and win now. **Other choices** has every "
        "other reroll and way to pay."
    ),
    Phase.PAY: Phrase(
        "The dice fall short, but you can fill the gap. Each green button is a way to win: "
        "provisions make up missing 🍞, and an Ability is used up. The Ring, if you hold it, "
        "helps for free. With fewer than {least} left you must pass until you get more.\n"
        "**Give up** spends nothing, but draws a Dragon tile.",
        least=THRESHOLD,
    ),
}


_ABILITY = {
    "highest": Phrase(
        "Only the **highest** bid wins this Ability. It helps one roll in an Adventure, and is "
        "offered when you need it. If you do not want it, shed a card you can spare."
    ),
    "lowest": Phrase(
        "Only the **lowest** bid wins this Ability. It helps one roll in an Adventure, and is "
        "offered when you need it. If you do not want it, shed a card you can spare."
    ),
}


def explain(reader: Reader, view: View, names: SeatNames) -> str:
    if view.phase is Phase.OVER:
        return reader.text("The Quest is over. Most jewels wins; on a tie, most provisions.")
    lines = _bid(view) if view.phase is Phase.BID else _adventure(view, names)
    risks = [] if view.phase is Phase.BID else [tile_risks(reader, view)]
    return "\n".join([*map(reader.text, [_GOAL, *lines]), *risks, reader.text(_PICTURE)])


def _bid(view: View) -> list[Phrase]:
    card = view.event_card
    if isinstance(card, AbilityCard):
        return [_BID, _ABILITY[card.wins]]
    lines = [
        _BID,
        _TRAVEL,
        LIMITS,
        Phrase("The gold stones are this bid's spaces. **Road** shows the rest."),
    ]
    if any(space and space.ring for space in view.coming_spaces):
        lines.append(_RING)
    if has_third_card(view):
        lines.append(
            Phrase("With two players, a card from the deck bids too, and uses up a space.")
        )
    if "points" in view.variants:
        lines.append(Phrase("At the end, your lowest track pays extra jewels."))
    return lines


def _adventure(view: View, names: SeatNames) -> list[Phrase]:
    seat = view.queue[0]
    whose = Phrase("This decision is yours.")
    if view.seat != seat:
        whose = Phrase("This decision is {name}'s. In their place:", name=names.bold[seat])
    end = Phrase("🐉 If Smaug reaches Lake-town, the game ends at once.")
    if "bitter" in view.variants:
        end = Phrase("🐉 If Smaug reaches Lake-town, everybody loses.")
    lines = [whose, _STEPS[view.phase], end, LIMITS]
    if AdvanceAnswers().offered(view):
        lines.append(Phrase("You are in line for this card, and can answer early in **My hand**."))
    return lines
