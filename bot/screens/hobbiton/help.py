"""Hobbiton's decision at hand, explained to a newcomer."""

from collections.abc import Iterator

from bot.screens.hobbiton.position import paths_line
from bot.screens.hobbiton.shapes import plan
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.parts import LONGEST_RUN
from engine.games.hobbiton.view import Phase, View

PAIRS = Phrase(
    "🔮 **Runes:** lift one more token, and keep it if it is a Dwarf.\n"
    "👣 **Hobbits:** peek at a token in secret.\n"
    "🍞 **Food:** another player must put a Dwarf back."
)
_STEPS = {
    Phase.FOLD: Phrase(
        "The Map lets you fold the board into a new shape, then go to any hole. Holes keep "
        "their names and tokens; only their neighbours change. The buttons stay in their grid."
    ),
    Phase.MOVE: Phrase(
        "Press a blue button to go to that hole and lift its top token. A number takes you "
        "exactly that many steps, never diagonally, and you may double back; the Map takes you "
        "anywhere. A Dwarf is yours. Anything else gives you one try to find its pair."
    ),
    Phase.MATCH: Phrase(
        "Lift the token of any other hole. If the two differ, both go back, even a Dwarf, "
        "so remember where! A pair is yours to keep, and does this:\n{bonuses}",
        bonuses=PAIRS,
    ),
    Phase.GREED: Phrase(
        "**Keep** takes your Dwarves and ends the turn. Or lift another hole, for up to "
        "{most} Dwarves in a row. One token that is not a Dwarf puts them all back.",
        most=LONGEST_RUN,
    ),
    Phase.SUMMON: Phrase(
        "Two Runes let you lift the token of any hole, even one you just uncovered. "
        "A Dwarf is yours; anything else goes back."
    ),
    Phase.PEEK: Phrase(
        "Two Hobbits let you look at one token in secret. It stays where it is, even a "
        "Dwarf, and the others learn only which hole. **My peek** shows it until your next turn."
    ),
    Phase.STEAL: Phrase(
        "Bilbo was in your pair, so you may take one Dwarf from another player and keep "
        "him. Press a name, or steal nothing."
    ),
    Phase.ACCUSE: Phrase(
        "Two Food lure a Dwarf away. Press the name of the player who loses one. "
        "They choose the hole he hides in, and everyone sees which."
    ),
    Phase.HIDE: Phrase(
        "A pair of Food has cost you a Dwarf. Put him on top of any hole. Everyone sees "
        "which, so pick one that you may reach before they do."
    ),
}
GRID_KEY = Phrase(
    "On the buttons, 🟢 is a hole's upper token, 🟫 its lower one and "
    "🕳️ an empty hole. A small number, as in B2³, counts the tokens in an unusual "
    "pile. • is where the player stands."
)
PICTURE_KEY = Phrase(
    "In the picture, a blue ring marks a hole on offer, and a door's number counts its tokens. "
    "A face-up token was just lifted; a tick means kept, and a red arrow just hidden. The cards "
    "count Dwarves, then pairs, which break ties. The yellow card moves next, and ⭐ leads."
)


def explain(reader: Reader, view: View, names: SeatNames) -> str:
    if view.phase is Phase.OVER:
        return reader.text(
            "Every Dwarf is found. Most Dwarves wins; on a tie, most tokens of all kinds."
        )
    if len(view.held) == 1:
        return _alone(reader, view)
    # Not "now", since the game may be paused.
    whose = reader.text("**The next move is yours.**")
    if view.seat != view.decider:
        whose = reader.text("{name} moves next. In their place:", name=names.bold[view.decider])
    goal = reader.text("Remember what you see, and collect the most 🧔 Dwarves.")
    step = f"{whose} {reader.text(_STEPS[view.phase])}"
    return "\n".join([goal, step, *_notes(reader, view), reader.text(PICTURE_KEY)])


def _alone(reader: Reader, view: View) -> str:
    goal = reader.text(
        "Find every 🧔 Dwarf in the fewest turns. Each roll is one turn. A pair clears two tokens "
        "away, which uncovers those below."
    )
    pairs = Phrase(
        "🔮 **Runes:** lift one more token, and keep it if it is a Dwarf.\n"
        "👣 **Hobbits:** peek at a token.\n"
        "🍞 **Food:** nothing more, when you play alone."
    )
    peek = Phrase(
        "Two Hobbits let you look at one token. It stays where it is, even a Dwarf, and the "
        "table names it until your next move."
    )
    step = peek if view.phase is Phase.PEEK else _STEPS[view.phase]
    return "\n".join([goal, reader.text(step, bonuses=pairs), reader.text(GRID_KEY)])


def _notes(reader: Reader, view: View) -> Iterator[str]:
    shapes = view.edition.shapes
    if view.phase is Phase.FOLD:
        others = (shape for number, shape in enumerate(shapes) if number != view.shape)
        yield from (f"**{escape(reader.printed(shape.name))}**\n{plan(shape)}" for shape in others)
    if view.phase in (Phase.FOLD, Phase.ACCUSE, Phase.STEAL):
        return
    if "thorin" in view.variants and view.phase in (Phase.MOVE, Phase.GREED, Phase.SUMMON):
        yield reader.text("👑 Thorin can be kept only as the very last Dwarf.")
    if "bilbo" in view.variants and view.phase is Phase.MATCH:
        yield reader.text("💍 **Bilbo** matches any Hobbit, and also steals a Dwarf.")
    if view.phase is Phase.MOVE and "paths" in view.variants:
        yield paths_line(reader, view)
    if view.phase is Phase.MOVE and "tent" in view.variants:
        yield reader.text("The holes now lie like this:")
        yield plan(shapes[view.shape])
    if "assisted" in view.variants:
        yield reader.text("A token that everyone has seen stays marked on its button.")
    yield reader.text(GRID_KEY)
