"""What the picture of Hobbiton shows, and the same in words."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.screens.screen import Picture
from bot.screens.words import one_line
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES, Colour, DieFace, Face, Shape
from engine.games.hobbiton.paths import EVERY_HOLE, Link, links, positions
from engine.games.hobbiton.view import Phase, View

Places = tuple[tuple[int, int], ...]  # each hole's column and row, from 0

ALT_LIMIT = 999
_DEEDS = {
    Phase.FOLD: "folds the board",
    Phase.MOVE: "picks a hole",
    Phase.GREED: "keeps, or risks it",
    Phase.MATCH: "seeks the pair",
    Phase.SUMMON: "summons a Dwarf",
    Phase.PEEK: "takes a peek",
    Phase.STEAL: "may steal a Dwarf",
    Phase.ACCUSE: "lures a Dwarf",
    Phase.HIDE: "hides a Dwarf",
}


class Land(Struct, frozen=True):
    """All that stays the same until the board is folded."""

    places: Places
    paths: tuple[Link, ...]
    bridges: tuple[Link, ...]
    tent_aside: bool


class Hole(Struct, frozen=True):
    height: int
    colour: Colour | None
    in_reach: bool
    lifted: Face | None  # the top token, in the air or only just put back
    in_the_air: bool
    mark: Face | None  # the top token, as assisted memory recalls it
    kept: Face | None  # a token only just taken from here


class Player(Struct, frozen=True):
    figure: str
    hole: int
    dwarves: int


class Fold(Struct, frozen=True):
    name: str
    places: Places


class Scene(Struct, frozen=True):
    land: Land
    holes: tuple[Hole, ...]
    players: tuple[Player, ...]
    decider: int | None  # None, like the die, once the game is over
    die: DieFace | None
    deed: str
    folds: tuple[Fold, ...]


def picture(view: View, events: Sequence[Event], figures: Sequence[str]) -> Picture:
    """`events` are those that the table's text is still telling."""
    over = view.phase is Phase.OVER
    targets = [move.partition(":")[2] for move in view.offer]
    offered = [view.edition.shapes[int(n)] for n in targets] if view.phase is Phase.FOLD else []
    scene = Scene(
        land=_land(view),
        holes=_holes(view, events, {HOLE_INDEX[name] for name in targets if name in HOLE_INDEX}),
        players=tuple(
            Player(figures[seat], hole, view.dwarves(seat))
            for seat, hole in enumerate(view.figures)
        ),
        decider=None if over else view.decider,
        die=None if over else view.die,
        deed="Every Dwarf is found!" if over else _DEEDS[view.phase],
        folds=tuple(Fold(one_line(shape.name), _places(shape)) for shape in offered),
    )
    return Picture(scene, _alt(scene, one_line(view.edition.shapes[view.shape].name)))


def _places(shape: Shape) -> Places:
    """Without the blank margin that a house edition may leave."""
    where = positions(shape)
    left, top = map(min, zip(*where.values(), strict=True))
    return tuple((where[hole][0] - left, where[hole][1] - top) for hole in EVERY_HOLE)


def _land(view: View) -> Land:
    shape = view.edition.shapes[view.shape]
    on_paths = "paths" in view.variants
    return Land(
        _places(shape),
        paths=tuple(links(view.edition.paths)) if on_paths else (),
        bridges=tuple(links(shape.bridges)) if on_paths else (),
        tent_aside="tent" in view.variants,
    )


def _holes(view: View, events: Sequence[Event], reach: set[int]) -> tuple[Hole, ...]:
    told: dict[int, dict[int, Face]] = {hole: {} for hole in EVERY_HOLE}  # by depth
    kept: dict[int, Face] = {}
    for event in events:
        if isinstance(event, ev.Lifted):
            told[event.hole][event.depth] = event.face
        elif isinstance(event, ev.Kept):
            # A token lifted before these events began is no longer told, so is not shown.
            for hole in filter(told.get, event.holes):
                kept[hole] = told[hole].pop(max(told[hole]))
    holes = []
    for hole, pile in enumerate(view.piles):
        in_the_air = hole in view.lifted
        lifted = pile.mark if in_the_air else told[hole].get(pile.height - 1)
        mark = None if lifted else pile.mark
        holes.append(
            Hole(pile.height, pile.colour, hole in reach, lifted, in_the_air, mark, kept.get(hole))
        )
    return tuple(holes)


def _alt(scene: Scene, shape: str) -> str:
    """The most useful sentences come first, and the last go if there is no room."""
    named = list(zip(HOLES, scene.holes, strict=True))
    piles: dict[str, list[str]] = {}
    for name, hole in named:
        pile = f"{hole.height} high, {hole.colour} on top" if hole.height else "Empty"
        piles.setdefault(pile, []).append(name)
    now = scene.deed
    if scene.decider is not None:
        now = (
            f"The die shows {str(scene.die).title()}. {scene.players[scene.decider].figure} {now}."
        )
    sentences = [
        f"Hobbiton's sixteen holes, in the shape {shape}.",
        now,
        _list("Shapes on offer", (fold.name for fold in scene.folds)),
        _list("Figures", (f"{player.figure} at {HOLES[player.hole]}" for player in scene.players)),
        _list("Dwarves", (f"{player.figure} {player.dwarves}" for player in scene.players)),
        _list("Lifted", (f"{h.lifted.title()} at {name}" for name, h in named if h.lifted)),
        _list("Kept", (f"{h.kept.title()} from {name}" for name, h in named if h.kept)),
        _list("In reach", (name for name, hole in named if hole.in_reach)),
        _list("Marked", (f"{h.mark.title()} at {name}" for name, h in named if h.mark)),
        *(_list(pile, names) for pile, names in piles.items()),
    ]
    while len(alt := " ".join(filter(None, sentences))) > ALT_LIMIT:
        sentences.pop()
    return alt


def _list(heading: str, items: Iterable[str]) -> str:
    listed = ", ".join(items)
    return f"{heading}: {listed}." if listed else ""
