"""What Hobbiton's tokens are called, and the emoji that stand for them."""

from engine.games.hobbiton.parts import Colour, Face, Kind

EMOJI: dict[Face, str] = {
    "dwarf": "🧔",
    "thorin": "👑",
    "hobbit": "👣",
    "bilbo": "💍",
    "rune": "🔮",
    "food": "🍞",
}
BACKS: dict[Colour | None, str] = {"green": "🟢", "beige": "🟫", None: "🕳️"}
PLURALS: dict[Kind, str] = {
    "dwarf": "Dwarves",
    "hobbit": "Hobbits",
    "rune": "Runes",
    "food": "Food",
}


def token(face: Face) -> str:
    """Such as ``a 🔮 Rune`` or ``👑 Thorin``."""
    article = "" if face in ("thorin", "bilbo") else "a "
    return f"{article}{EMOJI[face]} {face.title()}"


def tokens(number: int, kind: Kind) -> str:
    return f"{number} {kind.title() if number == 1 else PLURALS[kind]}"
