"""The Quest's decision at hand, explained to a newcomer."""

from bot.screens.game import Cast
from bot.screens.quest.bid import has_third_card
from bot.screens.quest.terms import AXE, JEWEL, LIMITS, PROVISION, RING, SHIELD, SMAUG, THRESHOLD
from engine.games.quest.advance import AdvanceAnswers
from engine.games.quest.parts import DWARF_CARDS, AbilityCard
from engine.games.quest.view import Phase, View

_GOAL = (
    f"Grow strong on the road, then roll for {JEWEL} jewels in four Adventures. Most jewels wins."
)
_BID = (
    f"Everyone picks one of their five cards in secret, in **My hand**. Cards run from 1 to "
    f"{DWARF_CARDS}. You can change yours until the last bid is in, and you draw a new one after."
)
_TRAVEL = (
    "The lowest bid takes space ①, the next lowest ②, and so on: bid low for an early space, high "
    "for a late one. What you gain helps in Adventures:\n"
    f"**Initiative** adds {SHIELD} shields to your dice, and the highest goes first.\n"
    "**Cunning** lets you reroll more dice.\n"
    f"**Strength** adds {AXE} axes.\n"
    f"{PROVISION} **Provisions** top up a roll, and you need {THRESHOLD} in your pack to try."
)
_RING = f"{RING} **The Ring** turns one die to any face in every attempt, until someone takes it."
_STEPS = {
    Phase.OFFER: f"**Attempt** rolls five dice for the {SHIELD} shields, {AXE} axes and "
    f"{PROVISION} provisions that the card needs. Your tracks add to them, Cunning lets you reroll "
    "once, and you can spend provisions and Abilities to fill a gap. The chance shown counts all "
    "of that. Win, and the jewels are yours; fail, and a Dragon tile hurts you or moves Smaug.\n"
    "**Pass** costs you nothing and hands the card on, but if everyone passes, Smaug moves. With "
    f"fewer than {THRESHOLD} you must pass.",
    Phase.REROLL: "The dice fall short. You get one reroll, of as many dice as your Cunning "
    "allows. The buttons are the best choices, best first, each with its chance to win if you "
    "then spend what it takes; *free* is the chance without spending. The menu rerolls any other "
    "dice. **Keep** shows when you could already win by spending provisions or Abilities.",
    Phase.PAY: "The dice fall short, but you can fill the gap. Each green button is a way to win: "
    f"provisions make up missing {PROVISION}, and an Ability is used up. The Ring, if you hold it, "
    f"helps for free. With fewer than {THRESHOLD} left you must pass until you get more.\n"
    "**Give up** spends nothing, but draws a Dragon tile.",
}


def explain(view: View, cast: Cast) -> str:
    if view.phase is Phase.OVER:
        return "The Quest is over. Most jewels wins; on a tie, most provisions."
    return "\n".join([_GOAL, *(_bid(view) if view.phase is Phase.BID else _adventure(view, cast))])


def _bid(view: View) -> list[str]:
    card = view.event_card
    if isinstance(card, AbilityCard):
        return [
            _BID,
            f"Only the **{card.wins}** bid wins this Ability. It helps one roll in an Adventure, "
            "and is offered when you need it. If you do not want it, shed a card you can spare.",
        ]
    lines = [_BID, _TRAVEL, LIMITS]
    if any(space and space.ring for space in view.coming_spaces):
        lines.append(_RING)
    if has_third_card(view):
        lines.append("With two players, a card from the deck bids too, and uses up a space.")
    if "points" in view.variants:
        lines.append("At the end, your lowest track pays extra jewels.")
    return lines


def _adventure(view: View, cast: Cast) -> list[str]:
    seat = view.queue[0]
    whose = (
        "It is your turn." if view.seat == seat else f"{cast.names[seat]} is up. In their place:"
    )
    end = "everybody loses" if "bitter" in view.variants else "the game ends at once"
    lines = [whose, _STEPS[view.phase], f"{SMAUG} If Smaug reaches Lake-town, {end}.", LIMITS]
    if AdvanceAnswers().offered(view):
        lines.append("You are in line for this card, and can answer early in **My hand**.")
    return lines
