"""A server's ranking for one game."""

from collections.abc import Iterator, Mapping

from bot.screens.markup import escape, moment
from bot.screens.names import member_names
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import title_of
from bot.screens.screen import Action, Button, Row, Screen
from bot.screens.table.fit import Text, fitted
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model.ratings import GAMES_TO_ESTABLISH, Tier
from engine.model.seasons import MOST_LEAD, end_of
from engine.storage.rankings.standings import ALL_TIME, Page, Standing

MONTH = "month"


def leaderboard(
    reader: Reader, game: Game, period: str, page: Page, user: int, name: str
) -> Screen:
    """For the user who asked. `period` is as stored, and `name` what Discord calls them now."""
    is_month = period != ALL_TIME
    kind = MONTH if is_month else ALL_TIME
    title, rule = Phrase("### {game}: leaderboard"), []
    if is_month:
        title = Phrase("### {game}: {month} season", month=reader.month(period))
        rule = [f"-# {_season_rule(reader, period)}"]
    heading, others = reader.text(title, game=title_of(game)), _other_boards(reader, game, kind)
    if not page.rows:
        empty = Phrase("Nobody has finished {game} here yet. `/hobbit start` opens a game.")
        if is_month:
            empty = Phrase(
                "Nobody has finished a rated game of {game} here this month yet. "
                "`/hobbit start` opens a game."
            )
        return Screen(
            "\n".join([heading, reader.text(empty, game=title_of(game)), *rule]), user, (others,)
        )

    def write(reader: Reader) -> Text:
        names = member_names(reader, {row.user: row.name for _, row in page.rows} | {user: name})
        return Text(
            [
                heading,
                *_places(reader, page, names, user, is_month),
                *_notes(reader, page),
                *rule,
            ]
        )

    turns = page_turns(reader, Action.LEADERBOARD, f"{game.id}:{kind}:", page.number, page.pages)
    return Screen(fitted(reader, write), user, (*turns, others))


def page_turns(
    reader: Reader, action: Action, prefix: str, number: int, pages: int
) -> tuple[Row, ...]:
    """Previous and Next, if there are several pages. Each argument is the prefix and a page."""
    turns = tuple(
        Button(label, action, f"{prefix}{to}", disabled=is_at_end)
        for label, to, is_at_end in (
            # Translators: a button that turns the page.
            (reader.text("Previous"), max(number - 1, 0), number == 0),
            # Translators: a button that turns the page.
            (reader.text("Next"), number + 1, number + 1 == pages),
        )
    )
    return (turns,) if pages > 1 else ()


def wins_in_games(reader: Reader, wins: int, games: int) -> str:
    # Translators: such as "2 wins in 5 games".
    return reader.plural(
        "{wins} in {n} game",
        "{wins} in {n} games",
        games,
        wins=reader.plural("{n} win", "{n} wins", wins),
    )


def _places(
    reader: Reader, page: Page, names: Mapping[int, str], user: int, is_month: bool
) -> Iterator[str]:
    def line(place: int, row: Standing) -> str:
        facts = [wins_in_games(reader, row.wins, row.games)]
        if is_month:
            facts.insert(0, reader.plural("**{n}** point", "**{n}** points", row.points))
        else:
            facts.append(_rating(reader, row))
        pointer = " ◀" if row.user == user else ""
        name = f"**{place}. {escape(names[row.user])}**"
        return reader.labelled(name, [" · ".join(facts)]) + pointer

    yield from (line(*row) for row in page.rows)
    if page.own is None:
        absent = Phrase("{name} has no place here yet.")
        if is_month:
            absent = Phrase("{name} has no place here this month yet.")
        yield from ("", reader.text(absent, name=escape(names[user])))
    elif page.own not in page.rows:
        yield from ("", line(*page.own))


def _season_rule(reader: Reader, month: str) -> str:
    return reader.text(
        "In rated games you gain a point for each person you finish ahead of, and lose one for "
        "each who finishes ahead of you, up to {most} either way against any one person. "
        "Whoever leads when the season ends, {when}, is champion.",
        most=MOST_LEAD,
        when=moment(end_of(month)),
    )


def _rating(reader: Reader, row: Standing) -> str:
    if row.tier == Tier.UNRATED:
        # Translators: a player who has no rating yet.
        return reader.text("unrated")
    doubt = "?" if row.tier == Tier.PROVISIONAL else ""
    return reader.text("rating **{points}**", points=reader.number(row.points) + doubt)


def _notes(reader: Reader, page: Page) -> list[str]:
    notes = []
    if page.pages > 1:
        notes.append(reader.text("Page {page} of {pages}", page=page.number + 1, pages=page.pages))
    shown = [*page.rows, page.own] if page.own else page.rows
    if any(row.tier == Tier.PROVISIONAL for _, row in shown):
        # Translators: the question mark is the one that follows a rating.
        notes.append(
            reader.plural(
                "? is provisional until {n} rated game and two different opponents",
                "? is provisional until {n} rated games and two different opponents",
                GAMES_TO_ESTABLISH,
            )
        )
    return [f"*{' · '.join(notes)}*"] if notes else []


def _other_boards(reader: Reader, game: Game, period: str) -> tuple[Button, ...]:
    boards = [
        (title_of(other), other.id, period) for other in GAMES.values() if other.id != game.id
    ]
    if period == MONTH:
        boards.append((Phrase("All time"), game.id, ALL_TIME))
    else:
        boards.append((Phrase("This season"), game.id, MONTH))
    buttons = (
        Button(reader.text(name), Action.LEADERBOARD, f"{of}:{when}:0") for name, of, when in boards
    )
    return (*buttons, Button(reader.text("Hall of fame"), Action.HALL_OF_FAME, "0"))
