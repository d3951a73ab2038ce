"""The question in front of the table, and the buttons that answer it."""

from bot.screens.game import Section
from bot.screens.hobbiton.lead import lead_line
from bot.screens.hobbiton.shapes import outline
from bot.screens.hobbiton.tokens import AMOUNTS, BACKS, EMOJI
from bot.screens.markup import as_label, escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button, Row, Style, in_rows
from engine.games.hobbiton.parts import HOLES, KIND, Kind
from engine.games.hobbiton.view import Phase, View

_FIGURE_SIGN = "•"
_GRID_WIDTH = 4
_NAME_LIMIT = 17  # so that a button fits a phone's row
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
# Translators: advice, as a command. {hole} is a place on the board, such as B2.
_HOLE_MOVES = {
    "go": Phrase("Go to {hole}"),
    "lift": Phrase("Lift {hole}"),
    "peek": Phrase("Peek at {hole}"),
    "hide": Phrase("Hide the Dwarf at {hole}"),
}
_STEAL_NOTHING = Phrase("Steal nothing")
_QUESTIONS = {
    Phase.SUMMON: Phrase("{name}, your Runes summon a Dwarf. Lift any hole to look for him."),
    Phase.PEEK: Phrase("{name}, pick a hole to peek at. Only you see its token."),
    Phase.STEAL: Phrase("{name}, Bilbo can steal a Dwarf for you. From whom?"),
    Phase.ACCUSE: Phrase("{name}, who must put a Dwarf back?"),
    Phase.HIDE: Phrase("{name}, you lose a Dwarf. Pick a hole to hide him in."),
}
_PAIR_QUESTIONS: dict[Kind, Phrase] = {
    "hobbit": Phrase("{name}, where is another 👣 Hobbit? Lift one more hole."),
    "rune": Phrase("{name}, where is another 🔮 Rune? Lift one more hole."),
    "food": Phrase("{name}, where is another 🍞 Food? Lift one more hole."),
}


def decision(reader: Reader, view: View, names: SeatNames) -> Section:
    if view.phase is Phase.OVER:
        return Section(())
    name = f"{names.badges[view.decider]} {names.bold[view.decider]}"
    if view.decider in names.played_by_ai:  # or a person would take its question for theirs
        line = reader.text("{name} is deciding.", name=name)
    else:
        line = _question(reader, view, name)
    if view.phase in _HOLE_VERBS:
        rows = _grid(reader, view)
    else:
        rows = in_rows(_choice(reader, view, names, move) for move in view.offer)
    places = reader.series(
        reader.text("{what} at {hole}", what=names.badges[seat], hole=HOLES[hole])
        for seat, hole in enumerate(view.figures)
    )
    figures = reader.text("Figures: {list}.", list=places)
    return Section([line], rows, [f"{lead_line(reader, view, names)} {figures}"])


def name_move(reader: Reader, view: View, names: SeatNames, move: str) -> str:
    verb, _, target = move.partition(":")
    # Translators: advice, as a command.
    match verb:
        case "keep":
            return reader.plural("Keep {n} Dwarf", "Keep {n} Dwarves", len(view.lifted))
        case "decline":
            return reader.text(_STEAL_NOTHING)
        case "fold":
            shape = escape(reader.printed(view.edition.shapes[int(target)].name))
            return reader.text("Fold into the {shape}", shape=shape)
        case "steal":
            return reader.text("Steal from {name}", name=escape(names.plain[int(target)]))
        case "accuse":
            return reader.text("Lure a Dwarf from {name}", name=escape(names.plain[int(target)]))
    return reader.text(_HOLE_MOVES[verb], hole=target)


def _question(reader: Reader, view: View, name: str) -> str:
    match view.phase:
        case Phase.FOLD:
            return reader.text(
                "{name} rolls the 🗺️ Map. Fold the board into which shape?", name=name
            )
        case Phase.MOVE:
            return reader.text(_where_to(view), name=name)
        case Phase.MATCH:
            face = view.piles[view.lifted[0]].mark
            assert face is not None
            return reader.text(_PAIR_QUESTIONS[KIND[face]], name=name)
        case Phase.GREED:
            return reader.plural(
                "{name}, keep {n} Dwarf, or lift again? Anything but a Dwarf loses him.",
                "{name}, keep {n} Dwarves, or lift again? Anything but a Dwarf loses them.",
                len(view.lifted),
                name=name,
            )
    return reader.text(_QUESTIONS[view.phase], name=name)


def _where_to(view: View) -> Phrase:
    if view.die == "map" and "tent" in view.variants:
        return Phrase("{name}, now follow the Map. Press any hole to lift its token.")
    if view.die == "map":
        return Phrase("{name} rolls the 🗺️ Map. Press any hole to lift its token.")
    return Phrase("{name} rolls {roll}. Press a blue hole to lift its token.", roll=int(view.die))


def _grid(reader: Reader, view: View) -> tuple[Row, ...]:
    holes = [_hole(view, hole) for hole in range(len(HOLES))]
    rows = [holes[start : start + _GRID_WIDTH] for start in range(0, len(holes), _GRID_WIDTH)]
    if view.phase is Phase.GREED:
        # On a phone a fifth button wraps, and only after the last row does that spare the grid.
        # Translators: to keep the Dwarves in hand, and end the turn.
        rows[-1].append(Button(reader.text("Keep"), Action.MOVE, "keep", "success"))
    return tuple(map(tuple, rows))


def _hole(view: View, hole: int) -> Button:
    pile = view.piles[hole]
    move = f"{_HOLE_VERBS[view.phase]}:{HOLES[hole]}"
    label = HOLES[hole]
    if pile.height != _USUAL_HEIGHT[pile.colour]:
        label += str(pile.height).translate(_RAISED)
    if hole == view.figures[view.decider]:
        label += _FIGURE_SIGN
    legal = move in view.offer
    style: Style = "primary" if legal else "success" if hole in view.lifted else "secondary"
    emoji = EMOJI[pile.mark] if pile.mark else BACKS[pile.colour]
    return Button(label, Action.MOVE, move, style, emoji, disabled=not legal)


def _choice(reader: Reader, view: View, names: SeatNames, move: str) -> Button:
    verb, _, target = move.partition(":")
    if verb == "decline":
        return Button(reader.text(_STEAL_NOTHING), Action.MOVE, move)
    if verb == "fold":
        shape = view.edition.shapes[int(target)]
        label = f"{as_label(reader.printed(shape.name), _NAME_LIMIT)} {outline(shape)}"
        return Button(label, Action.MOVE, move, "primary")
    seat = int(target)
    held = reader.text(AMOUNTS["dwarf"], n=view.dwarves(seat))
    label = f"{as_label(names.plain[seat], _NAME_LIMIT)} ({held})"
    return Button(label, Action.MOVE, move, "primary", names.badges[seat])
