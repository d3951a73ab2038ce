"""The host's page for finding players, and the messages that it sends to the channel."""

from collections.abc import Iterable, Mapping, Sequence

from bot.screens.controls import terms_tag
from bot.screens.markup import as_label, moment
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import title_of
from bot.screens.screen import Action, Button, Link, Row, Screen, Select
from bot.screens.table.options import PACES
from bot.screens.table.seats import seat_names
from engine.model import invites
from engine.model.match import TableView
from engine.model.table import Table

REFUSED = Phrase("Discord would not take the message, so nobody was pinged.")
DELAYED = Phrase("The ping has not gone out yet. I will send it as soon as Discord allows.")
APPEAL_SENT = Phrase("I have pinged the role.")
NO_ROLE = Phrase(
    "There is no role that I can ping here. Someone with Manage Server can see to that in "
    "`/hobbit setup`."
)
DECLINE_LIFTED = Phrase("Their invitations to other games will ping you again.")

# What came of each person that the host chose. `n` counts the names.
_OUTCOMES = {
    "asked": Phrase("I have invited {names}.", "I have invited {names}."),
    "quiet": Phrase(
        "{names} can join, but I may not ping them, so tell them yourself.",
        "{names} can join, but I may not ping them, so tell them yourself.",
    ),
    "seated": Phrase("{names} has a seat already.", "{names} have seats already."),
    "invited": Phrase(
        "{names} was invited before, and is not pinged twice.",
        "{names} were invited before, and are not pinged twice.",
    ),
    "declined": Phrase(
        "{names} has declined, and is not asked again.",
        "{names} have declined, and are not asked again.",
    ),
    "removed": Phrase(
        "{names} cannot join again, because their seat was freed.",
        "{names} cannot join again, because their seats were freed.",
    ),
    "bot": Phrase(
        "{names} is a bot. Press **Add AI** in the lobby instead.",
        "{names} are bots. Press **Add AI** in the lobby instead.",
    ),
    "shut_out": Phrase(
        "{names} cannot see or use this channel, so was not invited.",
        "{names} cannot see or use this channel, so were not invited.",
    ),
    "unknown": Phrase(
        "Discord did not say whether {names} can see this channel. Try again in a moment.",
        "Discord did not say whether {names} can see this channel. Try again in a moment.",
    ),
}


def outcome_lines(reader: Reader, outcomes: Mapping[int, str]) -> list[str]:
    """`outcomes` is by user."""
    lines = []
    for outcome, sentence in _OUTCOMES.items():
        if users := [user for user, theirs in outcomes.items() if theirs == outcome]:
            lines.append(reader.text(sentence, n=len(users), names=_mentions(users)))
    return lines


def too_soon(reader: Reader, when: float) -> str:
    return reader.text(
        "That role was pinged a short while ago. It can be pinged again {when}.", when=moment(when)
    )


def invite_page(
    reader: Reader, seen: TableView, users: Mapping[int, int], role: str | None, news: Sequence[str]
) -> Screen:
    """`users` has each guest's, by player. `role` is the name of one that can be pinged here."""
    table = seen.table
    lines = [reader.text("**Invite players**"), *news]
    if invites.is_full(table):
        lines.append(reader.text("The table is full."))
    elif not news:
        lines.append(reader.text("Choose people below. Each gets one ping in this channel."))
    for states, heading in (
        (("asked", "quiet"), Phrase("Yet to answer: {names}")),
        (("declined",), Phrase("Declined: {names}")),
    ):
        guests = [it.guest for it in table.invites if it.state in states and it.guest in users]
        if guests:
            lines.append(reader.text(heading, names=_mentions(users[it] for it in guests)))
    if table.by_invitation:
        lines.append(reader.text("Only people who are invited can join."))
    else:
        lines.append(reader.text("Anyone in this channel can join."))
    return Screen("\n".join(lines), seen.viewer, _page_rows(reader, table, role), table.id)


def _page_rows(reader: Reader, table: Table, role: str | None) -> tuple[Row, ...]:
    is_full = invites.is_full(table)
    people = Select(
        reader.text("Choose people to invite"),
        Action.SEND_INVITES,
        (),
        most=invites.AT_ONCE,
        # A changed id empties the menu, which would otherwise keep showing the last choice.
        tag=str(table.revision),
        disabled=is_full,
        of="members",
    )
    if table.by_invitation:
        return people, (Button(reader.text("Open to everyone"), Action.RESTRICT, "0"),)
    buttons = [Button(reader.text("Close to everyone else"), Action.RESTRICT, "1")]
    if role:
        label = reader.text("Ping @{role}", role=as_label(role, 24))
        buttons.append(Button(label, Action.APPEAL, disabled=is_full))
    return people, tuple(buttons)


def invitation(
    reader: Reader, seen: TableView, sender: int, users: Sequence[int], lobby_url: str
) -> Screen:
    """`sender` is a player, who is named while they have a seat."""
    table, names = seen.table, seat_names(reader, seen)
    host = next((names.bold[n] for n, seat in enumerate(table.seats) if seat.player == sender), "")
    sentence = Phrase(
        "{names}, you are invited to play {game}.", "{names}, you are invited to play {game}."
    )
    if host:
        sentence = Phrase(
            "{names}, {host} invites you to play {game}.",
            "{names}, {host} invites you to play {game}.",
        )
    text = reader.text(
        sentence, n=len(users), names=_mentions(users), host=host, game=title_of(table.game)
    )
    decline = Button(reader.text("Decline"), Action.DECLINE)
    row = (_join(reader, table), decline, Link(reader.text("See the lobby"), lobby_url))
    text = f"{text}\n{_terms(reader, seen)}"
    return Screen(text, None, (row,), table.id, pings=tuple(users))


def appeal(reader: Reader, seen: TableView, lobby_url: str) -> Screen:
    table = seen.table
    assert table.appeal is not None
    role = table.appeal.role
    text = reader.text(
        "{role}, a game of {game} wants players.", role=f"<@&{role}>", game=title_of(table.game)
    )
    row = (_join(reader, table), Link(reader.text("See the lobby"), lobby_url))
    return Screen(f"{text}\n{_terms(reader, seen)}", None, (row,), table.id, pinged_role=role)


def declined(reader: Reader, user: int, sender: int) -> Screen:
    """`sender` is a player. The button names no table, so that it outlasts the lobby."""
    text = reader.text(
        "You have declined, and that person's invitations will not ping you again.\n"
        "-# `/hobbit preferences` turns everyone's invitations off, or back on."
    )
    again = Button(reader.text("Let them ask another time"), Action.LIFT_DECLINE, str(sender))
    return Screen(text, user, ((again,),))


def _join(reader: Reader, table: Table) -> Button:
    is_full, terms = invites.is_full(table), terms_tag(table.terms)
    return Button(reader.text("Join"), Action.TAKE_UP, style="primary", disabled=is_full, tag=terms)


def _terms(reader: Reader, seen: TableView) -> str:
    """Join accepts these, so they are shown beside it."""
    table, pace = seen.table, PACES[seen.table.pace]
    if invites.is_full(table):
        return "-# " + reader.text("The table is full.")
    terms = Phrase("{pace}, {limit}, unrated.")
    if table.terms.rated:
        terms = Phrase("{pace}, {limit}, rated.")
    return "-# " + " ".join(
        [
            reader.text(terms, pace=pace.name, limit=pace.limit),
            reader.text("Joining lets the bot DM you about this game."),
        ]
    )


def _mentions(users: Iterable[int]) -> list[str]:
    return [f"<@{user}>" for user in users]
