"""A Hobbiton scene in words, for those who cannot see it."""

from collections.abc import Iterable, Iterator

from bot.scenes.hobbiton import Scene
from bot.screens.hobbiton.tokens import TOKEN_NAMES
from bot.screens.markup import as_label
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import ALT_LIMIT
from engine.games.hobbiton.parts import HOLES, Colour, Face
from engine.games.hobbiton.view import Phase, View

ALL_FOUND = Phrase("Every Dwarf is found!")
_DEEDS = {
    Phase.FOLD: Phrase("{name} folds the board."),
    Phase.MOVE: Phrase("{name} picks a hole."),
    Phase.GREED: Phrase("{name} keeps, or risks it."),
    Phase.MATCH: Phrase("{name} seeks the pair."),
    Phase.SUMMON: Phrase("{name} summons a Dwarf."),
    Phase.PEEK: Phrase("{name} takes a peek."),
    Phase.STEAL: Phrase("{name} may steal a Dwarf."),
    Phase.ACCUSE: Phrase("{name} lures a Dwarf."),
    Phase.HIDE: Phrase("{name} hides a Dwarf."),
}
# Translators: {height} is the number of tokens in a hole, and {list} names the holes.
_PILES: dict[Colour | None, Phrase] = {
    "green": Phrase("{height} high, green on top: {list}."),
    "beige": Phrase("{height} high, beige on top: {list}."),
    None: Phrase("Empty: {list}."),
}


def describe(reader: Reader, scene: Scene, view: View) -> str:
    """The most useful sentences come first, and the last go if there is no room."""
    sentences = [*_opening(reader, scene, view), *_lists(reader, scene)]
    while len(alt := " ".join(sentences)) > ALT_LIMIT:
        sentences.pop()
    return alt


def _opening(reader: Reader, scene: Scene, view: View) -> Iterator[str]:
    shape = as_label(view.edition.shapes[view.shape].name)
    yield reader.text("Hobbiton's sixteen holes, in the shape {shape}.", shape=shape)
    if scene.decider is None:
        yield reader.text(ALL_FOUND)
        return
    if view.die == "map":
        yield reader.text("The die shows Map.")
    else:
        yield reader.text("The die shows {number}.", number=view.die)
    yield reader.text(_DEEDS[view.phase], name=scene.players[scene.decider].name)


def _lists(reader: Reader, scene: Scene) -> Iterator[str]:
    # Translators: {what} is a player's figure, or a token.
    at, taken = Phrase("{what} at {hole}"), Phrase("{what} from {hole}")

    def tokens(where: Phrase, faces: Iterable[Face | None]) -> list[str]:
        found = zip(HOLES, faces, strict=True)
        return [
            reader.text(where, what=TOKEN_NAMES[face], hole=hole) for hole, face in found if face
        ]

    holes, players = scene.holes, scene.players
    lists = [
        (Phrase("Shapes on offer: {list}."), [as_label(fold.name) for fold in scene.folds]),
        (
            Phrase("Figures: {list}."),
            [reader.text(at, what=one.name, hole=HOLES[one.hole]) for one in players],
        ),
        (Phrase("Dwarves: {list}."), [f"{one.name} {one.dwarves}" for one in players]),
        (Phrase("Lifted: {list}."), tokens(at, (hole.lifted for hole in holes))),
        (Phrase("Kept: {list}."), tokens(taken, (hole.kept for hole in holes))),
        (Phrase("In reach: {list}."), [HOLES[n] for n, hole in enumerate(holes) if hole.in_reach]),
        (Phrase("Marked: {list}."), tokens(at, (hole.mark for hole in holes))),
    ]
    yield from (reader.text(line, list=reader.series(items)) for line, items in lists if items)
    piles: dict[tuple[int, Colour | None], list[str]] = {}
    for name, hole in zip(HOLES, holes, strict=True):
        piles.setdefault((hole.height, hole.colour), []).append(name)
    for (height, colour), alike in piles.items():
        yield reader.text(_PILES[colour], height=height, list=reader.series(alike))
