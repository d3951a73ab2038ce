"""One player's record, game by game."""

from collections.abc import Iterator, Sequence

from bot.screens.markup import escape
from bot.screens.names import member_name
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.results.leaderboard import wins_in_games
from bot.screens.screen import Screen
from bot.screens.table.fit import Text, fitted
from engine.games.game import AI_LEVELS
from engine.model.ratings import GAMES_TO_ESTABLISH, Rating, Tier
from engine.storage.rankings.stats import Career

_AGAINST_AI = {
    "easy": Phrase("Against easy AI: {wins}"),
    "normal": Phrase("Against normal AI: {wins}"),
    "hard": Phrase("Against hard AI: {wins}"),
}


def stats(
    reader: Reader, name: str, careers: Sequence[Career], viewer: int, more: Sequence[str] = ()
) -> Screen:
    """`name` is what Discord now calls the player, and `more` the paragraphs on private games."""
    heading = Phrase("### Stats\n**{name}** in this server")
    if not careers and not more:
        heading = Phrase("### Stats\n**{name}** has not finished a game in this server")

    def write(reader: Reader) -> Text:
        title = reader.text(heading, name=escape(member_name(reader, name)))
        games = ("\n".join(_lines(reader, career)) for career in careers)
        return Text(["\n\n".join([title, *games, *more])])

    return Screen(fitted(reader, write), viewer)


def _lines(reader: Reader, career: Career) -> Iterator[str]:
    screens, rating = SCREENS[career.game_id], career.rating
    # Translators: such as "Hobbiton: 2 wins in 5 games (40%)".
    yield reader.text(
        "**{game}**: {wins} ({share})",
        game=screens.title,
        wins=wins_in_games(reader, career.wins, career.games),
        share=reader.percent(career.wins / career.games),
    )
    if rating.tier is not Tier.UNRATED:
        yield _rating(reader, rating)
        yield reader.text("Best rating: {points}", points=rating.peak)
        if career.against_ai and not reader.is_terse:
            yield reader.text(
                "*Ratings count only the order among people, so one can rise when an AI wins.*"
            )
    if career.best_score is not None:
        score = reader.text(screens.score_units[0].amount, n=career.best_score)
        yield reader.text("Best score: {score}", score=score)
    if career.wins:
        yield reader.text(
            "Wins in a row: {now} now, {best} at best",
            now=career.streak,
            best=career.longest_streak,
        )
    for level in AI_LEVELS:
        if level in career.against_ai:
            yield reader.text(
                _AGAINST_AI[level], wins=wins_in_games(reader, *career.against_ai[level])
            )
    if any(met := career.meetings):
        # Translators: in how many games this player finished ahead of the reader, and so on.
        yield reader.text(
            "Against you: {ahead} ahead, {behind} behind, {level} level",
            ahead=met.ahead,
            behind=met.behind,
            level=met.level,
        )


def _rating(reader: Reader, rating: Rating) -> str:
    games = Phrase("{n} rated game", "{n} rated games")
    line = Phrase("Rating: **{points}** after {played}")
    if rating.tier is Tier.PROVISIONAL:
        line = Phrase(
            "Rating: **{points}** after {played}, provisional until {needed} and two different "
            "opponents",
            needed=reader.text(games, n=GAMES_TO_ESTABLISH),
        )
    return reader.text(line, points=rating.points, played=reader.text(games, n=rating.games))
