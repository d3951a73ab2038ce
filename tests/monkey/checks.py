"""What must hold after each step. Each check yields its complaints."""

import logging

from bot.errors import TurnedDownError
from bot.screens.screen import Action
from engine.model.refusals import RefusalError

MOVES = (Action.MOVE, Action.PICK)
ONWARD = (Action.START, Action.RESUME, Action.BACK)


class BugLog(logging.Handler):
    """Collects errors, since the bot catches and logs its own bugs."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


def unanswered(result):
    if not result.acknowledged:
        yield "the interaction was not answered"
    elif result.response and result.response.flags.loading:
        yield "the interaction was left thinking"


def bugs(log, env):
    for line in log.lines:
        yield f"a bug was logged: {line}"
    for error in env.errors:
        if not isinstance(getattr(error, "original", error), RefusalError | TurnedDownError):
            yield f"an error was not caught: {error!r}"


def untranslated(news):
    for version in news:
        if version.untranslated:
            yield f"English was not translated: {version.untranslated} in\n{version.text}"


def shown_to_others(news, private_tables):
    owners = {match.table.id: match.people[match.table.host].user for match in private_tables}
    for version in news:
        for table_id in {widget.control.table for widget in version.widgets} & owners.keys():
            if version.is_dm or version.reader != owners[table_id]:
                yield f"a private table is not in its player's ephemeral message:\n{version.text}"


def boards(eyes, channel):
    public = (version for version in eyes.showing(None) if version.channel_id == channel.id)
    return [version for version in public if version.offers(Action.MORE, Action.SETTINGS)]


def stuck_tables(world, eyes, tables):
    matches = {channel.id: match for channel, match in tables}
    for channel in world.channels:
        match, live = matches.get(channel.id), boards(eyes, channel)
        place = world.place(channel.id)
        if len(live) != (1 if match else 0):
            yield f"{place} has {len(live)} live boards for {'one' if match else 'no'} open table"
        elif match and not _has_a_way_on(world, eyes, match, live[0]):
            yield f"the table in {place} has no way on"


def stuck_tournaments(club, tables):
    query = "SELECT id FROM tournaments WHERE ended_at IS NULL EXCEPT SELECT owner FROM wake_ups"
    if {key for (key,) in club.sql(query)} - {match.table.tournament for _, match in tables}:
        yield "a tournament waits for neither a game nor a time"


def stale_invitations(eyes, tables):
    lobbies = {match.table.id for _, match in tables if match.table.status == "lobby"}
    for version in eyes.showing(None):
        calls = version.offers(Action.TAKE_UP, Action.DECLINE)
        if {widget.control.table for widget in calls} - lobbies:
            yield f"an invitation has outlasted its lobby:\n{version.text}"


def offers(eyes, person, match, board, *actions):
    """The table's controls with these actions, on its board or in the person's DMs."""
    dms = [version for version in eyes.showing(person.id) if version.is_dm]
    return [
        (version, widget)
        for version in (board, *dms)
        for widget in version.offers(*actions)
        if widget.control.table == match.table.id
    ]


def _has_a_way_on(world, eyes, match, board):
    query = "SELECT 1 FROM tables WHERE id = ? AND wake_at IS NOT NULL"
    if world.club.sql(query, match.table.id):
        return True
    can_move = (offers(eyes, person, match, board, *MOVES) for person in world.awaited(match))
    can_start = (offers(eyes, person, match, board, *ONWARD) for person in world.seated(match))
    return any(can_move) or any(can_start)
