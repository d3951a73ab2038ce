"""The public message of a table that has not started."""

from bot.art.poster.scene import poster
from bot.screens.controls import terms_tag
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Row, Screen
from bot.screens.table.cast import cast_of, introduction, names, option_names, rating_note
from engine.model.match import TableView
from engine.model.table import Pace

PACES: dict[Pace, tuple[str, str]] = {
    "live": ("Live", "2 minutes a turn"),
    "slow": ("Slow", "24 hours a turn"),
    "relaxed": ("Relaxed", "no clock"),
}


def lobby(seen: TableView) -> Screen:
    table, face, cast = seen.table, SCREENS[seen.table.game_id], cast_of(seen)
    game = table.game
    level_names = {level.id: level.name for level in game.levels}
    seats = [
        introduction(seen, cast, number)
        + (f" · {level_names[seat.level]}" if seat.level else "")
        + (" · host" if seat.player == table.host else "")
        for number, seat in enumerate(table.seats)
    ]
    taken, most = len(table.seats), game.seats[-1]
    enough = taken >= game.seats.start
    pace, limit = PACES[table.pace]
    duration = face.duration(max(taken, game.seats.start), table.pace == "slow")
    alone = "No clock while you are alone; with others, "
    timing = f"**{pace}**, {limit}: {duration}"
    options = [timing if table.policy.has_clock or table.pace == "relaxed" else alone + timing]
    options += option_names(table)
    small_print = [rating_note(table), "New to it? See `/hobbit rules`."]
    if face.deals_hands:
        small_print.append("Joining lets the bot DM you your cards; see `/hobbit preferences`.")
    waiting = table.yet_to_accept
    advice = "the host can **Start**" if enough else "**Join**, or **Add AI** to play alone"
    if waiting:
        advice = f"the clock or the rating has changed, so {names(cast, waiting)} must **Accept**"
    lines = [
        f"## {game.title}",
        face.blurb,
        *seats,
        f"{taken} of {most} seats taken: {advice}.",
        " · ".join(options),
        "-# " + " ".join(small_print),
    ]
    terms = terms_tag(table.terms)
    buttons = (
        Button("Join", Action.JOIN, style="primary", disabled=taken == most, tag=terms),
        Button("Leave", Action.LEAVE),
        Button("Add AI", Action.ADD_AI, disabled=taken == most, tag=table.decision_tag),
        Button("Start", Action.START, style="success" if enough and not waiting else "secondary"),
        Button("Settings", Action.SETTINGS),
    )
    rows: tuple[Row, ...] = (buttons,)
    if waiting:
        label = f"Accept: {pace}, {'rated' if table.terms.rated else 'unrated'}"
        rows += ((Button(label, Action.ACCEPT, style="success", tag=terms),),)
    picture = poster(game.id, game.title, cast.figures)
    return Screen("\n".join(lines), None, rows, table.id, picture=picture)


def closed_lobby(seen: TableView) -> Screen:
    table = seen.table
    how = "expired" if table.result and table.result.ending == "expired" else "was closed"
    return Screen(f"The lobby for {table.game.title} {how}. `/hobbit start` opens another.", None)
