"""The messages that notify: a turn, a last call, new terms, and a warning that the game ends."""

from collections.abc import Collection, Iterator

from bot.screens.markup import moment
from bot.screens.reader import ENGLISH, Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Button, Link, Screen
from bot.screens.table import buttons
from engine.model import schedule, votes
from engine.model.match import TableView
from engine.model.table import Table


def notice(reader: Reader, seen: TableView, table_url: str, task: str = "") -> Screen | None:
    """None if the table has no notice, or nobody left to name who wants it.

    `task` is what the ping has asked for so far, if it is to go on saying that.
    """
    table = seen.table
    if table.notice is None:
        return None
    people = {seat: seen.people[table.seats[seat].player or 0] for seat in _yet_to_act(table)}
    users = {seat: person.user for seat, person in people.items() if person.user and person.pings}
    pings = tuple(users[seat] for seat in table.notice.loud if seat in users)
    mentions = [f"<@{user}>" for user in users.values()]
    if table.notice.kind == "expiry":
        text = f"{reader.all_of(mentions)} {expiry_line(reader, seen)}".strip()
    elif mentions:
        text = "\n".join(
            " ".join(_sentences(reader, seen, [f"<@{users[it]}>" for it in seats], seats, task))
            for seats in _by_time_left(seen, users)
        )
    else:
        return None
    row: tuple[Button | Link, ...] = (buttons.to_table(reader, table_url),)
    if SCREENS[table.game_id].deals_hands and schedule.is_running(table):
        row = (buttons.hand(reader, table, "primary"), *row)
    return Screen(text, None, (row,), table.id, pings=pings)


def _yet_to_act(table: Table) -> list[int]:
    """Those of the notice's seats that have not done what it asks."""
    assert table.notice is not None
    awaited: Collection[int] = table.notice.seats
    if table.notice.kind == "terms":
        awaited = table.yet_to_accept
    elif table.notice.kind == "closing":
        awaited = votes.undecided(table)
    elif schedule.is_running(table):
        awaited = table.waiting
    return [seat for seat in table.notice.seats if seat in awaited]


def _by_time_left(seen: TableView, seats: Collection[int]) -> list[list[int]]:
    """Reserves differ, so in a slow game one time may not be true for everyone who is named."""
    table = seen.table
    if not (table.is_slow and schedule.is_running(table)):
        return [[*seats]]
    groups: dict[tuple[bool, str], list[int]] = {}
    for seat in seats:
        is_last_call = schedule.is_last_call(table, table.seats[seat], seen.now)
        groups.setdefault((is_last_call, "".join(time_left(ENGLISH, seen, [seat]))), []).append(
            seat
        )
    return [*groups.values()]


def task_of(reader: Reader, seen: TableView) -> str:
    """What is to be decided, if anything."""
    return SCREENS[seen.table.game_id].task(reader, seen.view) if seen.table.waiting else ""


def time_left(reader: Reader, seen: TableView, seats: Collection[int]) -> list[str]:
    """By when the first of these seats must decide, if there is a clock."""
    table, times = seen.table, []
    for seat in (table.seats[number] for number in seats):
        due, deadline = schedule.due_at(table, seat), schedule.deadline_of(table, seat)
        if due is not None and deadline is not None:
            is_late = schedule.is_on_reserve(table, seat, seen.now)
            times.append((deadline if is_late else due, is_late, deadline > due))
    if not times:
        return []
    time, is_late, has_reserve = min(times)
    line = Phrase("It is due {when}.") if has_reserve else Phrase("Time runs out {when}.")
    if is_late:
        line = Phrase("Reserve time runs out {when}.")
    return [reader.text(line, when=moment(time + seen.downtime))]


def _sentences(
    reader: Reader, seen: TableView, mentions: list[str], seats: Collection[int], task: str
) -> Iterator[str]:
    table, game = seen.table, title_of(seen.table.game)
    assert table.notice is not None
    if table.notice.kind == "closing":
        yield reader.text(
            "{names}, the others want to call off this game of {game}. It ends {when}.",
            names=mentions,
            game=game,
            when=moment((schedule.closes_at(table) or 0) + seen.downtime),
        )
        if set(table.notice.seats) - {*table.shut_out, *table.unseen}:
            yield reader.text(
                "It counts as a loss for anyone who is away and does not press **I'm back**."
            )
    elif table.notice.kind == "terms":
        yield reader.plural(
            "{names}, the lobby for {game} now has a shorter clock, or is now rated. "
            "Press **Accept** there to play, or **Leave**.",
            "{names}, the lobby for {game} now has a shorter clock, or is now rated. "
            "Press **Accept** there to play, or **Leave**.",
            len(mentions),
            names=mentions,
            game=game,
        )
    else:
        yield reader.plural(
            "{names}, it is your move in {game}.",
            "{names}, it is your move in {game}.",
            len(mentions),
            names=mentions,
            game=game,
        )
        yield task or task_of(reader, seen)
        first = table.seats[min(seats)]
        deadline = schedule.deadline_of(table, first)
        if deadline and schedule.is_last_call(table, first, seen.now):
            when = moment(deadline + seen.downtime)
            yield reader.text("Last call: the AI takes over {when}.", when=when)
        else:
            yield from time_left(reader, seen, seats)


def expiry_line(reader: Reader, seen: TableView) -> str:
    table = seen.table
    when = moment((schedule.expiry(table) or 0) + seen.downtime)
    if table.status == "lobby":
        return reader.text("This lobby closes {when} unless something happens in it.", when=when)
    text = reader.text(
        "This game of {game} expires {when} unless it goes on.",
        game=title_of(table.game),
        when=when,
    )
    if (
        not table.policy.has_clock
        or not schedule.is_timed(table)
        or set(table.waiting) <= {*table.shut_out, *table.unseen}
    ):
        return text
    return " ".join([text, reader.text("Whoever keeps the others waiting then has resigned.")])
