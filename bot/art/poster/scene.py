"""What the picture of a lobby or a result shows, and the same in words."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens.screen import Picture


class Sitter(Struct, frozen=True):
    figure: str
    place: int | None = None  # from 1; None stands beside the podium
    score: str = ""
    crowned: bool = False


class Poster(Struct, frozen=True):
    game_id: str
    title: str
    sitters: tuple[Sitter, ...]
    finished: bool

    @property
    def void(self) -> bool:
        return self.finished and all(sitter.place is None for sitter in self.sitters)


def poster(
    game_id: str,
    title: str,
    figures: Sequence[str],
    places: Sequence[int | None] | None = None,
    scores: Sequence[str] = (),
    winners: Sequence[int] = (),
) -> Picture:
    """A lobby, or with `places` a result. `places` and `scores` go by seat; `winners` are seats."""
    sitters = tuple(
        Sitter(
            figure,
            places[seat] if places else None,
            scores[seat] if scores else "",
            seat in winners,
        )
        for seat, figure in enumerate(figures)
    )
    scene = Poster(game_id, title, sitters, finished=places is not None)
    return Picture(scene, _alt(scene))


def _alt(scene: Poster) -> str:
    figures = ", ".join(sitter.figure for sitter in scene.sitters) or "nobody"
    if not scene.finished:
        return f"{scene.title}. Seated: {figures}."
    if scene.void:
        return f"{scene.title} ended with no result. Seated: {figures}."
    ranked = sorted(scene.sitters, key=lambda sitter: (sitter.place is None, sitter.place))
    return " ".join([f"The podium of {scene.title}.", *map(_standing, ranked)])


def _standing(sitter: Sitter) -> str:
    place = "no place" if sitter.place is None else f"place {sitter.place}"
    facts = filter(None, (place, sitter.score, "crowned" if sitter.crowned else ""))
    return f"{sitter.figure}: {', '.join(facts)}."
