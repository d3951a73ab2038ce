"""One player's record, game by game."""

from collections.abc import Iterator, Sequence

from bot.screens.leaderboard import PROVISIONAL, record
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Screen
from bot.screens.words import count, escape, percent
from engine.games.game import AI_LEVELS
from engine.games.registry import GAMES
from engine.model.ratings import Tier
from engine.storage.stats import Career


def stats(reader: Reader, name: str, careers: Sequence[Career], viewer: int) -> Screen:
    parts = ["\n".join(_lines(career)) for career in careers]
    heading = f"**{escape(name)}** {'in' if parts else 'has not finished a game in'} this server"
    return Screen("### Stats\n" + "\n\n".join([heading, *parts]), viewer)


def _lines(career: Career) -> Iterator[str]:
    rating, share = career.rating, percent(career.wins / career.games)
    yield f"**{GAMES[career.game_id].title}**: {record(career.wins, career.games)} ({share})"
    if rating.tier is not Tier.UNRATED:
        doubt = f", {PROVISIONAL}" if rating.tier is Tier.PROVISIONAL else ""
        yield f"Rating: **{rating.points}** after {count(rating.games, 'rated game')}{doubt}"
        yield f"Best rating: {rating.peak}"
        if career.against_ai:
            yield "*Ratings count only the order among people, so one can rise when an AI wins.*"
    if career.best_score is not None:
        yield f"Best score: {count(career.best_score, *SCREENS[career.game_id].score_names[0])}"
    if career.wins:
        yield f"Wins in a row: {career.streak} now, {career.longest_streak} at best"
    for level in AI_LEVELS:
        if level in career.against_ai:
            yield f"Against {level} AI: {record(*career.against_ai[level])}"
    if any(met := career.meetings):
        yield f"Against you: {met.ahead} ahead, {met.behind} behind, {met.level} level"
