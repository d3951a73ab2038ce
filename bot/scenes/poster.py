"""The picture of a lobby or a result, for any game."""

from msgspec import Struct

from bot.scenes.race import RaceChart


class Portrait(Struct, frozen=True):
    """One seat."""

    figure: str
    name: str
    place: int | None = None  # from 1; None stands beside the podium
    score: str = ""
    crowned: bool = False
    forfeit: str = ""  # why it ranks last, whatever its score


class Keepsake(Struct, frozen=True):
    """What makes a result's picture tell its game to someone who was not there."""

    date: str
    race: RaceChart | None
    best_moment: str


class Poster(Struct, frozen=True):
    """A podium if any seat has a place, and otherwise a row of portraits under the title."""

    game_id: str
    title: str
    portraits: tuple[Portrait, ...]
    subtitle: str = ""
    is_lost: bool = False  # by everybody
    keepsake: Keepsake | None = None

    @property
    def has_podium(self) -> bool:
        return any(portrait.place for portrait in self.portraits)

    @property
    def ranked(self) -> list[Portrait]:
        return sorted(self.portraits, key=lambda one: (one.place is None, one.place))
