"""The games on offer. The first is the default."""

from engine.games.game import Game
from engine.games.hobbiton.game import HOBBITON
from engine.games.quest.game import QUEST

GAMES: dict[str, Game] = {game.id: game for game in (QUEST, HOBBITON)}
DEFAULT_GAME = next(iter(GAMES))
DAILY_GAME = HOBBITON
