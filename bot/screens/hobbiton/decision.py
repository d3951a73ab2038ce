"""The question in front of the table, and the buttons that answer it."""

from bot.screens.game import Cast, Section
from bot.screens.hobbiton.shapes import outline
from bot.screens.hobbiton.story import rolled
from bot.screens.hobbiton.tokens import BACKS, EMOJI, token, tokens
from bot.screens.screen import Action, Button, Row, Style, in_rows
from bot.screens.words import count, escape, listed, one_line, shorten
from engine.games.hobbiton.parts import HOLES, KIND
from engine.games.hobbiton.view import Phase, View

FIGURE_SIGN = "•"
_GRID_WIDTH = 4
_NAME_LIMIT = 32
_USUAL_HEIGHT = {"green": 2, "beige": 1, None: 0}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_HOLE_VERBS = {
    Phase.MOVE: "go",
    Phase.MATCH: "lift",
    Phase.SUMMON: "lift",
    Phase.GREED: "lift",
    Phase.PEEK: "peek",
    Phase.HIDE: "hide",
}


def decision(view: View, cast: Cast) -> Section:
    if view.phase is Phase.OVER:
        return Section(())
    line = f"{cast.badges[view.decider]} {cast.names[view.decider]}{_question(view)}"
    return Section([line], _grid(view) if view.phase in _HOLE_VERBS else _choices(view, cast))


def name_move(view: View, cast: Cast, move: str) -> str:
    """Plain text, fit for a label."""
    verb, _, target = move.partition(":")
    match verb:
        case "keep":
            return f"Keep {tokens(len(view.lifted), 'dwarf')}"
        case "decline":
            return "Steal nothing"
        case "fold":
            return f"Fold into the {one_line(view.edition.shapes[int(target)].name)}"
        case "accuse" | "steal":
            victim = shorten(cast.labels[int(target)], _NAME_LIMIT)
            return f"{'Steal' if verb == 'steal' else 'Lure a Dwarf'} from {victim}"
    deeds = {"go": "Go to", "lift": "Lift", "peek": "Peek at", "hide": "Hide the Dwarf at"}
    return f"{deeds[verb]} {target}"


def _question(view: View) -> str:
    match view.phase:
        case Phase.FOLD:
            shapes = [view.edition.shapes[int(move.partition(":")[2])] for move in view.offer]
            drawn = listed((f"{escape(shape.name)} {outline(shape)}" for shape in shapes), "or")
            return f" {rolled(view.die)}. First fold the board: {drawn}?"
        case Phase.MOVE if view.die == "map" and "tent" in view.variants:
            return ", now follow the Map: pick any hole to go there and lift its token."
        case Phase.MOVE if view.die == "map":
            return f" {rolled(view.die)}. Pick any hole to go there and lift its token."
        case Phase.MOVE:
            way = f"{count(int(view.die), 'step')} from {HOLES[view.figures[view.active]]}"
            way += " by the paths" if "paths" in view.variants else ""
            return f" {rolled(view.die)}. Press a blue button to go {way} and lift a token."
        case Phase.MATCH:
            face = view.piles[view.lifted[0]].mark
            assert face is not None
            return f" has {token(face)}. Where is another {KIND[face].title()}? Lift one more hole."
        case Phase.GREED:
            return (
                f" has {tokens(len(view.lifted), 'dwarf')} in hand. Press Keep, or lift another"
                " hole: anything but a Dwarf loses the lot."
            )
        case Phase.SUMMON:
            return ", your Runes summon a Dwarf. Lift any hole: if one is there, you keep him."
        case Phase.PEEK:
            return ", your Hobbits earn a peek. Pick a hole: only you see its token."
        case Phase.STEAL:
            return ", Bilbo can steal a Dwarf for you. From whom?"
        case Phase.ACCUSE:
            return ", your Food lures a Dwarf back to the holes. Who loses one?"
    return ", the Food has lured away one of your Dwarves. Pick a hole to hide him in."


def _grid(view: View) -> tuple[Row, ...]:
    holes = [_hole(view, hole) for hole in range(len(HOLES))]
    rows = [holes[start : start + _GRID_WIDTH] for start in range(0, len(holes), _GRID_WIDTH)]
    if view.phase is Phase.GREED:
        rows[0].append(Button("Keep", Action.MOVE, "keep", "success"))
    return tuple(map(tuple, rows))


def _hole(view: View, hole: int) -> Button:
    pile = view.piles[hole]
    move = f"{_HOLE_VERBS[view.phase]}:{HOLES[hole]}"
    label = HOLES[hole]
    if pile.height != _USUAL_HEIGHT[pile.colour]:
        label += str(pile.height).translate(_RAISED)
    if hole == view.figures[view.decider]:
        label += FIGURE_SIGN
    legal = move in view.offer
    style: Style = "primary" if legal else "success" if hole in view.lifted else "secondary"
    emoji = EMOJI[pile.mark] if pile.mark else BACKS[pile.colour]
    return Button(label, Action.MOVE, move, style, emoji, disabled=not legal)


def _choices(view: View, cast: Cast) -> tuple[Row, ...]:
    return in_rows(_choice(view, cast, move) for move in view.offer)


def _choice(view: View, cast: Cast, move: str) -> Button:
    verb, _, target = move.partition(":")
    if verb == "decline":
        return Button(name_move(view, cast, move), Action.MOVE, move)
    if verb == "fold":
        shape = view.edition.shapes[int(target)]
        return Button(f"{one_line(shape.name)} {outline(shape)}", Action.MOVE, move, "primary")
    seat = int(target)
    label = f"{shorten(cast.labels[seat], _NAME_LIMIT)} ({tokens(view.dwarves(seat), 'dwarf')})"
    return Button(label, Action.MOVE, move, "primary", cast.badges[seat])
