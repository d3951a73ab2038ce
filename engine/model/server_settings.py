"""What a server's managers have chosen. Everything works with none of it set."""

from collections.abc import Container

from msgspec import Struct

from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model.table import Pace


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    """Its field names are stored. A new field with a default needs no migration."""

    channels: tuple[int, ...] = ()  # where public games may start; none means anywhere
    game: str | None = None
    pace: Pace | None = None
    announcements: int | None = None  # a channel
    role: int | None = None  # to ping when a lobby wants players
    language: str | None = None  # of its tables; without it, each has its host's

    @property
    def default_game(self) -> str:
        return self.game if self.game and self.game in GAMES else DEFAULT_GAME

    def game_channels(self, existing: Container[int]) -> tuple[int, ...]:
        """Without the deleted ones, so that losing them all does not forbid every game."""
        return tuple(channel for channel in self.channels if channel in existing)
