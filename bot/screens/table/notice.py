"""The messages that notify: a turn, a last call, new terms, and a warning that the game ends."""

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Link, Screen
from bot.screens.words import listed, moment
from engine.model import schedule
from engine.model.match import TableView


def notice(reader: Reader, seen: TableView, table_url: str) -> Screen | None:
    table = seen.table
    if table.notice is None:
        return None
    people = {seat: seen.people[table.seats[seat].player or 0] for seat in table.notice.seats}
    users = {seat: person.user for seat, person in people.items() if person.user and person.pings}
    pings = tuple(users[seat] for seat in table.notice.loud if seat in users)
    mentions = listed(f"<@{user}>" for user in users.values())
    face, title = SCREENS[table.game_id], table.game.title
    if table.notice.kind == "expiry":
        text = f"{mentions} {expiry_line(seen)}".strip()
    elif not pings:
        return None
    elif table.notice.kind == "closing":
        when = moment((schedule.closes_at(table) or 0) + seen.downtime)
        text = f"{mentions}, the others want to call off this game of {title}. It ends {when}."
        if set(table.notice.seats) - {*table.shut_out, *table.unseen}:
            text += " It counts as a loss for anyone who is away and does not press **I'm back**."
    elif table.notice.kind == "terms":
        text = (
            f"{mentions}, the lobby for {title} now has a shorter clock, or is now rated. "
            "Press **Accept** there to play, or **Leave**."
        )
    else:
        text = f"{mentions}, it is your move in {title}."
        if (deadline := schedule.deadline(table)) and table.notice.kind == "last_call":
            text += f" Last call: the AI takes over {moment(deadline + seen.downtime)}."
    buttons: tuple[Button | Link, ...] = (Link("Go to the table", table_url),)
    if face.deals_hands and schedule.is_running(table):
        buttons = (Button(face.panel_name, Action.HAND, style="primary"), *buttons)
    return Screen(text, None, (buttons,), table.id, pings=pings)


def expiry_line(seen: TableView) -> str:
    table = seen.table
    when = moment((schedule.expiry(table) or 0) + seen.downtime)
    if table.status == "lobby":
        return f"This lobby closes {when} unless something happens in it."
    text = f"This game of {table.game.title} expires {when} unless it goes on."
    if (
        not table.policy.has_clock
        or not schedule.is_timed(table)
        or set(table.waiting) <= {*table.shut_out, *table.unseen}
    ):
        return text
    return f"{text} Whoever keeps the others waiting then has resigned."
