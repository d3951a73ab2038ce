"""What the picture of a lobby or a result shows, and the same in words."""

from collections.abc import Sequence

from bot.scenes.poster import Portrait, Poster
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Picture
from engine.games.game import Game


def poster(
    reader: Reader,
    game: Game,
    figures: Sequence[str],
    places: Sequence[int | None] | None = None,
    scores: Sequence[str] = (),
    winners: Sequence[int] = (),
) -> Picture:
    """A lobby, or with `places` a result. `places` and `scores` go by seat; `winners` are seats."""
    screens = SCREENS[game.id]
    portraits = tuple(
        Portrait(
            figure,
            reader.text(screens.figures[figure]),
            places[seat] if places else None,
            scores[seat] if scores else "",
            seat in winners,
        )
        for seat, figure in enumerate(figures)
    )
    is_void = places is not None and not any(places)
    title, seated = reader.text(screens.title), reader.series(one.name for one in portraits)
    scene = Poster(game.id, title, portraits, reader.text("No result") if is_void else "")
    if scene.has_podium:
        standings = (_standing(reader, portrait) for portrait in scene.ranked)
        alt = " ".join([reader.text("The podium of {game}.", game=title), *standings])
    elif is_void:
        alt = reader.text("{game} ended with no result. Seated: {names}.", game=title, names=seated)
    else:
        alt = reader.text("{game}. Seated: {names}.", game=title, names=seated)
    return Picture(scene, alt)


def _standing(reader: Reader, portrait: Portrait) -> str:
    # Translators: notes after a name, which describe the podium.
    facts = [
        reader.text("place {place}", place=portrait.place)
        if portrait.place
        else reader.text("no place"),
        portrait.score,
        reader.text("crowned") if portrait.crowned else "",
    ]
    return f"{portrait.name}: {reader.series(filter(None, facts))}."
