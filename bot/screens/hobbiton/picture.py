"""What the picture of Hobbiton shows, taken from the public view."""

from collections.abc import Sequence

from bot.scenes.hobbiton import Fold, Hole, Land, Places, Player, Scene
from bot.screens.hobbiton.alt import ALL_FOUND, describe
from bot.screens.hobbiton.lead import hauls, leaders
from bot.screens.markup import one_line
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Picture
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLE_INDEX, Face, Shape
from engine.games.hobbiton.paths import EVERY_HOLE, links, positions
from engine.games.hobbiton.view import Phase, View

# Translators: a caption in the picture, under the name of the player who does it.
_CAPTIONS = {
    Phase.FOLD: Phrase("folds the board"),
    Phase.MOVE: Phrase("picks a hole"),
    Phase.GREED: Phrase("keeps, or risks it"),
    Phase.MATCH: Phrase("seeks the pair"),
    Phase.SUMMON: Phrase("summons a Dwarf"),
    Phase.PEEK: Phrase("takes a peek"),
    Phase.STEAL: Phrase("may steal a Dwarf"),
    Phase.ACCUSE: Phrase("lures a Dwarf"),
    Phase.HIDE: Phrase("hides a Dwarf"),
    Phase.OVER: ALL_FOUND,
}


def picture(
    reader: Reader,
    view: View,
    events: Sequence[Event],
    figures: Sequence[str],
    names: Sequence[str],
) -> Picture:
    over = view.phase is Phase.OVER
    targets = [move.partition(":")[2] for move in view.offer]
    offered = [view.edition.shapes[int(n)] for n in targets] if view.phase is Phase.FOLD else []
    won = hauls(view)
    # Translators: a tag on a player's card in the picture. "tied" is for those who share the lead.
    tag = reader.text("leads") if len(leaders(won)) == 1 else reader.text("tied")
    tags = dict.fromkeys(leaders(won), tag)
    scene = Scene(
        land=_land(view),
        holes=_holes(view, events, {HOLE_INDEX[name] for name in targets if name in HOLE_INDEX}),
        players=tuple(
            Player(figures[seat], names[seat], hole, *won[seat], tags.get(seat, ""))
            for seat, hole in enumerate(view.figures)
        ),
        decider=None if over else view.decider,
        die=None if over else view.die,
        caption=reader.text(_CAPTIONS[view.phase]),
        missing=view.missing,
        # Translators: in the picture, under a Dwarf and the number that are still hidden.
        missing_caption=reader.text("to find"),
        folds=tuple(
            Fold(one_line(reader.printed(shape.name)), _places(shape)) for shape in offered
        ),
    )
    return Picture(scene, describe(reader, scene, view))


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
    hidden: set[int] = set()
    for event in events:
        if isinstance(event, ev.Lifted):
            told[event.hole][event.depth] = event.face
            hidden.discard(event.hole)
        elif isinstance(event, ev.Hid):
            told[event.hole][event.depth] = "dwarf"
            hidden.add(event.hole)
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
            Hole(
                pile.height,
                pile.colour,
                hole in reach,
                lifted,
                in_the_air,
                mark,
                kept.get(hole),
                hole in hidden,
            )
        )
    return tuple(holes)
