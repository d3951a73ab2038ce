"""The Quest's rules, a phone's screen at a time."""

from bot.screens.game import Topic
from bot.screens.quest.terms import LIMITS, THRESHOLD
from bot.screens.reader import Phrase
from engine.games.quest.parts import DWARF_CARDS

TOPICS = {
    "aim": Topic(
        Phrase("The aim"),
        Phrase("Take Bilbo to the Lonely Mountain, and win more 💎 jewels than anyone else."),
        Phrase(
            "On the road you bid in secret to grow stronger. In the Adventures you roll dice "
            "for the jewels."
        ),
        Phrase(
            "Failure and cowardice bring 🐉 Smaug closer to Lake-town. If he gets there, the "
            "game stops early."
        ),
        Phrase("Stuck? **Help** explains the choice in front of you."),
    ),
    "turn": Topic(
        Phrase("A turn"),
        Phrase("Each of the four legs (two on The Short Road) is a road and then an Adventure."),
        Phrase(
            "**On the road**, a card is turned and everyone bids at once: press **My hand**, "
            "then a number. A 🎁 Gift needs no bid."
        ),
        Phrase(
            "**In an Adventure**, each card goes round the table until someone wins it. When it "
            "reaches you, press **Attempt** or **Pass**."
        ),
        Phrase("**Log** tells everything that has happened so far."),
    ),
    "bidding": Topic(
        Phrase("Bidding"),
        Phrase(
            "You hold five secret cards, numbered from 1 to {highest}. Bid one, and draw another. "
            "You can change a bid until the last is in.",
            highest=DWARF_CARDS,
        ),
        Phrase(
            "🥾 **Travelling:** you bid for a place in line. The lowest bid gets space ①, the next "
            "gets ②, and so on, good or bad. With two players, the deck bids too."
        ),
        Phrase(
            "✨ **Ability:** only the highest bid wins it, or only the lowest; the card says "
            "which. It helps one roll, when you choose to spend it."
        ),
        Phrase("🎁 **Gift:** there is no bid. Many help whoever is furthest behind."),
        Phrase("**Road** shows every space to come, so you can save cards for them."),
    ),
    "tracks": Topic(
        Phrase("Tracks, provisions and the Ring"),
        Phrase("**Road** shows your three tracks, and what each step gives."),
        Phrase("- **Initiative** adds 🛡️ shields to every roll. Its leader starts an Adventure."),
        Phrase("- **Cunning** lets you reroll more dice."),
        Phrase("- **Strength** adds 🪓 axes to every roll."),
        LIMITS,
        Phrase("🍞 **Provisions** make up for those that your dice lack."),
        Phrase(
            "💍 **The Ring** costs a step of Cunning, and turns one die to your best face in "
            "every attempt, until someone else takes it."
        ),
    ),
    "attempts": Topic(
        Phrase("Attempt or pass"),
        Phrase(
            "An Adventure card needs 🛡️ shields, 🪓 axes and 🍞 provisions, and "
            "pays 💎 jewels. You must hold {least} to attempt it.",
            least=THRESHOLD,
        ),
        Phrase(
            "**Attempt** shows your exact chance, if you reroll well and spend what it takes. "
            "Fail, and you draw a Dragon tile: it can cost provisions and track steps, and move "
            "Smaug."
        ),
        Phrase("**Pass** is free, but if everyone passes, the card is lost and 🐉 Smaug moves."),
        Phrase("While you wait, you can answer early in **My hand**."),
    ),
    "dice": Topic(
        Phrase("Rerolling and spending"),
        Phrase("1. You roll five dice, and your tracks add to them."),
        Phrase(
            "2. Short? Reroll once, as many dice as your Cunning allows. **Reroll** is the best "
            "choice, and **Other choices** has the rest."
        ),
        Phrase(
            "3. Still short? Spend provisions or Abilities to win, or **Give up** and draw a "
            "Dragon tile."
        ),
        Phrase(
            "A roll that wins for nothing, or cannot win at all, is settled for you. So is the "
            "reroll, when there is no real choice."
        ),
    ),
    "ending": Topic(
        Phrase("How it ends"),
        Phrase("The game ends after the last Adventure, or as soon as 🐉 Smaug reaches Lake-town."),
        Phrase(
            "Either way, most jewels wins, unless you play The Bitter End. On a tie, most "
            "provisions wins. If that ties too, the win is shared."
        ),
    ),
}
