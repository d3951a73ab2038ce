"""What Hobbiton's pieces are called, and the emoji that stand for them."""

from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.parts import Colour, DieFace, Face, Kind

EMOJI: dict[Face, str] = {
    "dwarf": "🧔",
    "thorin": "👑",
    "hobbit": "👣",
    "bilbo": "💍",
    "rune": "🔮",
    "food": "🍞",
}
BACKS: dict[Colour | None, str] = {"green": "🟢", "beige": "🟫", None: "🕳️"}
# Translators: people of the book, by the names that its readers know.
FIGURES = {
    "Gandalf": Phrase("Gandalf"),
    "Dwalin": Phrase("Dwalin"),
    "Kili": Phrase("Kili"),
    "Fili": Phrase("Fili"),
}
# Translators: a kind of token in the memory game.
TOKEN_NAMES: dict[Face, Phrase] = {
    "dwarf": Phrase("Dwarf"),
    "thorin": Phrase("Thorin"),
    "hobbit": Phrase("Hobbit"),
    "bilbo": Phrase("Bilbo"),
    "rune": Phrase("Rune"),
    "food": Phrase("Food"),
}
# Translators: a token that someone lifts, sees or has. It fills the blank {token}.
A_TOKEN: dict[Face, Phrase] = {
    "dwarf": Phrase("a 🧔 Dwarf"),
    "thorin": Phrase("👑 Thorin"),
    "hobbit": Phrase("a 👣 Hobbit"),
    "bilbo": Phrase("💍 Bilbo"),
    "rune": Phrase("a 🔮 Rune"),
    "food": Phrase("a 🍞 Food"),
}
# Translators: a number of tokens. It fills the blank {tokens}.
AMOUNTS: dict[Kind, Phrase] = {
    "dwarf": Phrase("{n} Dwarf", "{n} Dwarves"),
    "hobbit": Phrase("{n} Hobbit", "{n} Hobbits"),
    "rune": Phrase("{n} Rune", "{n} Runes"),
    "food": Phrase("{n} Food", "{n} Food"),
}
# Translators: {height} is the number of tokens in a hole, and {list} names the holes.
PILES: dict[Colour | None, Phrase] = {
    "green": Phrase("{height} high, green on top: {list}."),
    "beige": Phrase("{height} high, beige on top: {list}."),
    None: Phrase("Empty: {list}."),
}


def search_name(reader: Reader, missing: int) -> str:
    if not missing:
        return reader.text("All Dwarves found")
    return reader.plural("{n} Dwarf to find", "{n} Dwarves to find", missing)


def roll_name(reader: Reader, die: DieFace) -> str:
    # Translators: a face of the die. It fills the blank {roll}, as the numbers do.
    return reader.text("the 🗺️ Map") if die == "map" else reader.number(int(die))
