"""Hobbiton's decision at hand, explained to a newcomer."""

from bot.screens.game import Cast
from bot.screens.hobbiton.decision import FIGURE_SIGN
from bot.screens.hobbiton.shapes import plan
from bot.screens.hobbiton.tokens import BACKS, EMOJI
from bot.screens.words import escape
from engine.games.hobbiton.parts import HOLES, LONGEST_RUN
from engine.games.hobbiton.paths import links
from engine.games.hobbiton.view import Phase, View

PAIRS = (
    f"{EMOJI['rune']} **Runes:** lift one more token, and keep it if it is a Dwarf.\n"
    f"{EMOJI['hobbit']} **Hobbits:** peek at a token in secret.\n"
    f"{EMOJI['food']} **Food:** another player must put a Dwarf back."
)
_STEPS = {
    Phase.FOLD: "The Map lets you fold the board into a new shape, then go to any hole. Holes keep "
    "their names and tokens; only their neighbours change. The buttons stay in their grid.",
    Phase.MOVE: "Press a blue button to go to that hole and lift its top token. A number takes you "
    "exactly that many steps, never diagonally, and you may double back; the Map takes you "
    "anywhere. A Dwarf is yours. Anything else gives you one try to find its pair.",
    Phase.MATCH: "Lift the token of any other hole. If the two differ, both go back, even a Dwarf, "
    f"so remember where! A pair is yours to keep, and does this:\n{PAIRS}",
    Phase.GREED: "**Keep** takes your Dwarves and ends the turn. Or lift another hole, for up to "
    f"{LONGEST_RUN} Dwarves in a row. One token that is not a Dwarf puts them all back.",
    Phase.SUMMON: "Two Runes let you lift the token of any hole, even one you just uncovered. "
    "A Dwarf is yours; anything else goes back.",
    Phase.PEEK: "Two Hobbits let you look at one token in secret. It stays where it is, even a "
    "Dwarf, and the others learn only which hole. **My peek** shows it until your next turn.",
    Phase.STEAL: "Bilbo was in your pair, so you may take one Dwarf from another player and keep "
    "him. Press a name, or steal nothing.",
    Phase.ACCUSE: "Two Food lure a Dwarf away. Press the name of the player who loses one. "
    "They choose the hole he hides in, and everyone sees which.",
    Phase.HIDE: "A pair of Food has cost you a Dwarf. Put him on top of any hole. Everyone sees "
    "which, so pick one that you may reach before they do.",
}
GRID_KEY = (
    f"On the buttons, {BACKS['green']} is a hole's upper token, {BACKS['beige']} its lower one and "
    f"{BACKS[None]} an empty hole. A small number, as in B2³, counts the tokens in an unusual "
    f"pile. {FIGURE_SIGN} is where the player stands."
)


def explain(view: View, cast: Cast) -> str:
    if view.phase is Phase.OVER:
        return "Every Dwarf is found. Most Dwarves wins; on a tie, most tokens of all kinds."
    mine = view.seat == view.decider
    whose = "**It is your move.**" if mine else f"{cast.names[view.decider]} is up. In their place:"
    goal = f"Remember what you see, and collect the most {EMOJI['dwarf']} Dwarves."
    return "\n".join([goal, f"{whose} {_STEPS[view.phase]}", *_notes(view)])


def _notes(view: View) -> list[str]:
    shapes = view.edition.shapes
    if view.phase is Phase.FOLD:
        others = (shape for number, shape in enumerate(shapes) if number != view.shape)
        return [f"**{escape(shape.name)}**\n{plan(shape)}" for shape in others]
    if view.phase in (Phase.ACCUSE, Phase.STEAL):
        return []
    notes = []
    if "thorin" in view.variants and view.phase in (Phase.MOVE, Phase.GREED, Phase.SUMMON):
        notes.append(f"{EMOJI['thorin']} Thorin can be kept only as the very last Dwarf.")
    if "bilbo" in view.variants and view.phase is Phase.MATCH:
        notes.append(f"{EMOJI['bilbo']} **Bilbo** matches any Hobbit, and also steals a Dwarf.")
    if view.phase is Phase.MOVE and "paths" in view.variants:
        steps = sorted({*links(view.edition.paths + shapes[view.shape].bridges)})
        notes.append(f"Steps follow paths: {', '.join(f'{HOLES[a]}–{HOLES[b]}' for a, b in steps)}")
    if view.phase is Phase.MOVE and "tent" in view.variants:
        notes.append(f"The holes now lie like this:\n{plan(shapes[view.shape])}")
    if "assisted" in view.variants:
        notes.append("A token that everyone has seen stays marked on its button.")
    return [*notes, GRID_KEY]
