"""What the picture of a lobby or a result shows, and the same in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.scenes.poster import Keepsake, Portrait, Poster
from bot.screens.markup import shorten
from bot.screens.race import race_in_words
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import ALT_LIMIT, Picture
from engine.games.game import Game


def lobby_poster(
    reader: Reader, game: Game, figures: Sequence[str], names: Sequence[str]
) -> Picture:
    """Both go by seat, and `names` are `SeatNames.pictured`."""
    title = reader.text(SCREENS[game.id].title)
    alt = reader.text("{game}. Seated: {names}.", game=title, names=reader.series(names))
    return Picture(Poster(game.id, title, tuple(map(Portrait, figures, names))), alt)


def result_poster(
    reader: Reader,
    game: Game,
    seated: Sequence[Portrait],
    keepsake: Keepsake | None = None,
    *,
    is_lost: bool = False,
) -> Picture:
    """A podium if anyone has a place. `is_lost` is for a game that everybody loses."""
    title = reader.text(SCREENS[game.id].title)
    scene = Poster(game.id, title, tuple(seated), is_lost=is_lost, keepsake=keepsake)
    if scene.has_podium:
        subtitle, opening = "", Phrase("The podium of {game}.")
    elif is_lost:
        subtitle, opening = reader.text("Everybody loses"), Phrase("Everybody loses {game}.")
    else:
        subtitle, opening = reader.text("No result"), Phrase("{game} ended with no result.")
    standings = (_standing(reader, portrait) for portrait in scene.ranked)
    told = [reader.text(opening, game=title), *standings]
    if keepsake:
        race = race_in_words(reader, keepsake.race) if keepsake.race else ""
        told += filter(None, [f"{keepsake.date}.", keepsake.best_moment, race])
    alt = shorten(" ".join(told), ALT_LIMIT)
    return Picture(replace(scene, subtitle=subtitle), alt)


def _standing(reader: Reader, portrait: Portrait) -> str:
    # Translators: notes after a name, which describe the podium.
    facts = [
        reader.text("place {place}", place=portrait.place) if portrait.place else "",
        portrait.score,
        portrait.forfeit,
        reader.text("crowned") if portrait.crowned else "",
    ]
    told = [fact for fact in facts if fact]
    return f"{reader.labelled(portrait.name, told) if told else portrait.name}."
