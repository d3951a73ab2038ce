"""A server's ranking for one game."""

from bot.screens.reader import Reader
from bot.screens.screen import Action, Button, Screen
from bot.screens.words import count, escape
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model.ratings import GAMES_TO_ESTABLISH, Tier
from engine.storage.standings import ALL_TIME, Page, Standing

MONTH = "month"
PROVISIONAL = f"provisional until {GAMES_TO_ESTABLISH} rated games and two different opponents"


def leaderboard(
    reader: Reader, game: Game, period: str, page: Page, caller: str, audience: int | None
) -> Screen:
    when = " this month" if period == MONTH else ""
    title = f"{game.title}: leaderboard{when}"
    others = _other_boards(game, period)
    if not page.rows:
        what = f"a rated game of {game.title}" if period == MONTH else game.title
        text = f"Nobody has finished {what} here{when} yet. `/hobbit start` opens a game."
        return Screen(f"### {title}\n{text}", audience, (others,))
    lines = [_line(*row, period) + (" ◀" if row == page.own else "") for row in page.rows]
    if page.own is None:
        lines += ["", f"{escape(caller)} has no place here{when} yet."]
    elif page.own not in page.rows:
        lines += ["", f"{_line(*page.own, period)} ◀"]
    notes = [f"Page {page.number + 1} of {page.pages}"] if page.pages > 1 else []
    if period == MONTH:
        notes.append("By wins in rated games since the 1st (UTC)")
    shown = [*page.rows, page.own] if page.own else page.rows
    if any(row.tier == Tier.PROVISIONAL for _, row in shown):
        notes.append(f"? is {PROVISIONAL}")
    if notes:
        lines.append(f"*{' · '.join(notes)}*")
    turns = tuple(
        Button(label, Action.LEADERBOARD, f"{game.id}:{period}:{to}", disabled=is_at_end)
        for label, to, is_at_end in (
            ("Previous", max(page.number - 1, 0), page.number == 0),
            ("Next", page.number + 1, page.number + 1 == page.pages),
        )
    )
    rows = (turns, others) if page.pages > 1 else (others,)
    return Screen("\n".join([f"### {title}", *lines]), audience, rows)


def _other_boards(game: Game, period: str) -> tuple[Button, ...]:
    label, other_period = ("All time", ALL_TIME) if period == MONTH else ("This month", MONTH)
    boards = [(other.title, other.id, period) for other in GAMES.values() if other.id != game.id]
    boards.append((label, game.id, other_period))
    return tuple(Button(name, Action.LEADERBOARD, f"{of}:{when}:0") for name, of, when in boards)


def record(wins: int, games: int) -> str:
    return f"{count(wins, 'win')} in {count(games, 'game')}"


def _line(place: int, row: Standing, period: str) -> str:
    line = f"**{place}. {escape(row.name)}**: {record(row.wins, row.games)}"
    if period == MONTH:
        return line
    if row.tier == Tier.UNRATED:
        return f"{line} · unrated"
    doubt = "?" if row.tier == Tier.PROVISIONAL else ""
    return f"{line} · rating **{row.points}{doubt}**"
