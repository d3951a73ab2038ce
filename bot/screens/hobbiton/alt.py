"""A Hobbiton scene in words, for those who cannot see it."""

from collections.abc import Iterable, Iterator

from bot.scenes.hobbiton import Scene
from bot.screens.hobbiton.tokens import PILES, TOKEN_NAMES, search_name
from bot.screens.markup import as_label, length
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


def describe(reader: Reader, scene: Scene, view: View) -> str:
    """The most useful sentences come first, and the last go if there is no room."""
    sentences = [*_opening(reader, scene, view), *_lists(reader, scene)]
    while length(alt := " ".join(sentences)) > ALT_LIMIT:
        sentences.pop()
    return alt


def _opening(reader: Reader, scene: Scene, view: View) -> Iterator[str]:
    shape = as_label(reader.printed(view.edition.shapes[view.shape].name))
    yield reader.text("Hobbiton's sixteen holes, in the shape {shape}.", shape=shape)
    if scene.decider is None:
        yield reader.text(ALL_FOUND)
        return
    yield f"{search_name(reader, scene.missing)}."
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
        # Translators: in a description of the picture. Tokens are lifted, hidden, kept or marked.
        (Phrase("Lifted: {list}."), tokens(at, (None if h.hidden else h.lifted for h in holes))),
        (Phrase("Hidden: {list}."), tokens(at, (h.lifted if h.hidden else None for h in holes))),
        (Phrase("Kept: {list}."), tokens(taken, (hole.kept for hole in holes))),
        (Phrase("Shapes on offer: {list}."), [as_label(fold.name) for fold in scene.folds]),
        (
            Phrase("Figures: {list}."),
            [reader.text(at, what=one.name, hole=HOLES[one.hole]) for one in players],
        ),
        (Phrase("Dwarves: {list}."), [f"{one.name} {one.dwarves}" for one in players]),
        (Phrase("Pairs: {list}."), [f"{one.name} {one.pairs}" for one in players if one.pairs]),
        (Phrase("In the lead: {list}."), [one.name for one in players if one.lead]),
        (Phrase("In reach: {list}."), [HOLES[n] for n, hole in enumerate(holes) if hole.in_reach]),
        (Phrase("Marked: {list}."), tokens(at, (hole.mark for hole in holes))),
    ]
    yield from (reader.text(line, list=reader.series(items)) for line, items in lists if items)
    piles: dict[tuple[int, Colour | None], list[str]] = {}
    for name, hole in zip(HOLES, holes, strict=True):
        piles.setdefault((hole.height, hole.colour), []).append(name)
    for (height, colour), alike in piles.items():
        yield reader.text(PILES[colour], height=height, list=reader.series(alike))
