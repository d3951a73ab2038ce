"""Champions: a season's announcement, the hall of fame, and a player's titles."""

from collections.abc import Iterable, Sequence

from bot.screens.controls import Control
from bot.screens.markup import escape, moment
from bot.screens.names import member_names
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.results.leaderboard import MONTH, page_turns
from bot.screens.screen import Action, Button, Screen
from bot.screens.table.fit import Text, fitted
from engine.model.table import Person
from engine.storage.rankings.hall_of_fame import Contest, Page
from engine.storage.rankings.seasons import Title

MOST_NAMES = 12  # of one contest's joint champions
TITLES_IN_STATS = 3


def announcement(reader: Reader, month: str, titles: Sequence[Title]) -> Screen:
    """It pings nobody. It has no titles only after a void."""

    def write(reader: Reader) -> Text:
        heading = reader.text("### The {month} season is over", month=reader.month(month))
        lines = [
            # Translators: {points} is such as "12 points". Word it to fit any gender.
            reader.plural(
                "🏆 {names} is the champion of {game}, with {points}.",
                "🏆 {names} are joint champions of {game}, with {points}.",
                len(title.champions),
                names=_names(reader, title.champions),
                game=SCREENS[title.game_id].title,
                points=reader.plural("{n} point", "{n} points", title.points),
            )
            for title in titles
        ]
        nobody = reader.text("It has no champion, because a game was voided.")
        anew = reader.text("Everyone begins the new season on 0. `/hobbit start` opens a game.")
        return Text([heading, *(lines or [nobody]), "", anew])

    hall = Button(reader.text("Hall of fame"), Action.HALL_OF_FAME, "0", tag=month)
    return Screen(fitted(reader, write), None, ((hall, _this_season(reader)),))


def is_announcement(controls: Iterable[Control], month: str) -> bool:
    """Whether a message with these controls is that month's."""
    return any(it.action is Action.HALL_OF_FAME and it.tag == month for it in controls)


def hall_of_fame(reader: Reader, page: Page, user: int) -> Screen:
    def write(reader: Reader) -> Text:
        lines = [reader.text("### Hall of fame")]
        for contest, champions in page.rows:
            names = reader.all_of(_names(reader, champions))
            lines += [f"🏆 {names}", f"-# {_contest(reader, contest)}"]
        if not page.rows:
            lines.append(
                reader.text(
                    "This server has no champion yet. Each month is a season, and whoever has the "
                    "most points at its end is kept here."
                )
            )
        if page.pages > 1:
            where = reader.text("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
            lines.append(f"*{where}*")
        return Text(lines)

    turns = page_turns(reader, Action.HALL_OF_FAME, "", page.number, page.pages)
    return Screen(fitted(reader, write), user, (*turns, (_this_season(reader),)))


def title_parts(reader: Reader, won: Sequence[Contest]) -> list[str]:
    """The paragraph of a player's stats, if they have won anything. `won` has the newest first."""
    if not won:
        return []
    # Translators: in a player's stats. Word it to fit any gender.
    lines = [reader.plural("**Champion**: {n} title", "**Champion**: {n} titles", len(won))]
    lines += [f"🏆 {_contest(reader, contest)}" for contest in won[:TITLES_IN_STATS]]
    if (earlier := len(won) - TITLES_IN_STATS) > 0:
        lines.append(
            reader.plural(
                "{n} more is in the hall of fame.", "{n} more are in the hall of fame.", earlier
            )
        )
    return ["\n".join(lines)]


def _contest(reader: Reader, contest: Contest) -> str:
    game = SCREENS[contest.game_id].title
    if contest.kind == "season":
        return reader.text("{game}: {month} season", game=game, month=reader.month(contest.key))
    return reader.text("{game}: tournament, {date}", game=game, date=moment(contest.ended_at, "D"))


def _names(reader: Reader, champions: Sequence[Person]) -> list[str]:
    known = [(it.user, it.name) for it in champions if it.user]
    shown = member_names(reader, dict(known[:MOST_NAMES]))
    names = [f"**{escape(name)}**" for name in shown.values()]
    rest = (
        # Translators: the end of a list of names.
        (Phrase("{n} other", "{n} others"), len(known) - len(shown)),
        # Translators: in a list of names, for those who asked to be forgotten.
        (Phrase("{n} forgotten player", "{n} forgotten players"), len(champions) - len(known)),
    )
    return names + [reader.text(phrase, n=count) for phrase, count in rest if count]


def _this_season(reader: Reader) -> Button:
    return Button(reader.text("This season"), Action.LEADERBOARD, f":{MONTH}:0")
