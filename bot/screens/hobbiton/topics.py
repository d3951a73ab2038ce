"""Hobbiton's rules, a phone's screen at a time."""

from bot.screens.game import Topic
from bot.screens.hobbiton.help import GRID_KEY, PAIRS, PICTURE_KEY
from bot.screens.reader import Phrase

TOPICS = {
    "aim": Topic(
        Phrase("The aim"),
        Phrase(
            "Ten 🧔 Dwarves are hiding in sixteen Hobbit holes. Find more of them than anyone else."
        ),
        Phrase(
            "Each hole starts with two face-down tokens. A token that is lifted and not won "
            "goes back where it was, so watch every turn and remember."
        ),
        Phrase("Stuck? **Help** explains the choice in front of you."),
    ),
    "turn": Topic(
        Phrase("A turn"),
        Phrase("1. The die is rolled for you."),
        Phrase("2. Press a blue button to walk to that hole and lift its top token."),
        Phrase("3. A 🧔 Dwarf is yours, and your turn ends."),
        Phrase(
            "4. With anything else, lift one other hole. A pair is yours and earns a bonus. If "
            "the two differ, both go back, even a Dwarf."
        ),
        PICTURE_KEY,
    ),
    "moving": Topic(
        Phrase("Moving"),
        Phrase(
            "The die shows 1, 2, 3 or the 🗺️ Map. A number takes you exactly that many steps, "
            "along rows and columns. You may double back, or share a hole with another figure."
        ),
        Phrase("The Map takes you to any hole, even your own."),
        Phrase("Stop on an empty hole and your turn is over."),
        GRID_KEY,
    ),
    "pairs": Topic(
        Phrase("Pairs and their bonuses"),
        Phrase("A pair leaves the board first, so its bonus can reach what lay underneath."),
        PAIRS,
        Phrase(
            "**My peek** shows your peek again until your next turn. With Food, you name who "
            "loses a Dwarf; they choose his hole, in front of everyone."
        ),
    ),
    "ending": Topic(
        Phrase("How it ends"),
        Phrase("The game stops the moment the last Dwarf is found. Most Dwarves wins."),
        Phrase(
            "On a tie, whoever holds more tokens of all kinds wins, so pairs count. If that "
            "ties too, the win is shared."
        ),
    ),
}
