"""The Quest's rules, a phone's screen at a time."""

from bot.screens.game import Topic
from bot.screens.quest.terms import AXE, JEWEL, LIMITS, PROVISION, RING, SHIELD, SMAUG, THRESHOLD
from engine.games.quest.parts import DWARF_CARDS

TOPICS = {
    "aim": Topic(
        "The aim",
        f"Take Bilbo to the Lonely Mountain, and win more {JEWEL} jewels than anyone else.",
        "On the road you bid in secret to grow stronger. In four Adventures you roll dice for the "
        "jewels.",
        f"Failure and cowardice bring {SMAUG} Smaug closer to Lake-town. If he gets there, the "
        "game stops early.",
        "Stuck? **Help** explains the choice in front of you.",
    ),
    "turn": Topic(
        "A turn",
        "Each of the four legs is a road and then an Adventure.",
        "**On the road**, a card is turned and everyone bids at once: press **My hand**, then a "
        "number. A 🎁 Gift needs no bid.",
        "**In an Adventure**, each card goes round the table until someone wins it. When it "
        "reaches you, press **Attempt** or **Pass**.",
        "**Log** tells everything that has happened so far.",
    ),
    "bidding": Topic(
        "Bidding",
        f"You hold five secret cards, numbered from 1 to {DWARF_CARDS}. Bid one, and draw another. "
        "You can change a bid until the last is in.",
        "🥾 **Travelling:** you bid for a place in line. The lowest bid gets space ①, the next "
        "gets ②, and so on, good or bad. With two players, the deck bids too.",
        "✨ **Ability:** only the highest bid wins it, or only the lowest; the card says which. "
        "It helps one roll, when you choose to spend it.",
    ),
    "tracks": Topic(
        "Tracks, provisions and the Ring",
        "**My hand** shows your three tracks, and what each gives now.",
        f"- **Initiative** adds {SHIELD} shields to every roll. Its leader starts an Adventure.",
        "- **Cunning** lets you reroll more dice.",
        f"- **Strength** adds {AXE} axes to every roll.",
        LIMITS,
        f"{PROVISION} **Provisions** make up for those that your dice lack.",
        f"{RING} **The Ring** costs a step of Cunning, and turns one die to your best face in "
        "every attempt, until someone else takes it.",
    ),
    "attempts": Topic(
        "Attempt or pass",
        f"An Adventure card needs {SHIELD} shields, {AXE} axes and {PROVISION} provisions, and "
        f"pays {JEWEL} jewels. You must hold {THRESHOLD} to attempt it.",
        "**Attempt** shows your exact chance, if you reroll well and spend what it takes. Fail, "
        "and you draw a Dragon tile: it can cost provisions and track steps, and move Smaug.",
        f"**Pass** is free, but if everyone passes, the card is lost and {SMAUG} Smaug moves.",
        "While you wait, you can answer early in **My hand**.",
    ),
    "dice": Topic(
        "Rerolling and spending",
        "1. You roll five dice, and your tracks add to them.",
        "2. Short? Reroll once, as many dice as your Cunning allows. The buttons are the best "
        "choices; the menu takes any other.",
        "3. Still short? Spend provisions or Abilities to win, or **Give up** and draw a Dragon "
        "tile.",
        "A roll that wins for nothing, or cannot win at all, is settled for you.",
    ),
    "ending": Topic(
        "How it ends",
        f"The game ends after the fourth Adventure, or as soon as {SMAUG} Smaug reaches Lake-town.",
        "Either way, most jewels wins, unless you play The Bitter End. On a tie, most provisions "
        "wins. If that ties too, the win is shared.",
    ),
}
