"""A server's ranking for one game."""

from collections.abc import Sequence

from bot.screens.screen import Screen
from bot.screens.words import count, escape
from engine.game import Game
from engine.storage.standings import Standing


def leaderboard(game: Game, standings: Sequence[Standing]) -> Screen:
    lines = [
        f"**{place}. {escape(row.name)}**: {count(row.wins, 'win')} in {count(row.games, 'game')}"
        for place, row in enumerate(standings, 1)
    ]
    text = "\n".join(lines) or "Nobody has finished a game here yet. `/hobbit start` opens one."
    return Screen(text, None, title=f"{game.title}: leaderboard")
