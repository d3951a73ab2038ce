"""Pausing, calling a game off and resigning: what the table shows, and the private questions."""

from collections.abc import Iterator

from bot.screens.game import Cast
from bot.screens.reader import Reader
from bot.screens.screen import CANCEL, CONFIRMED, Action, Button, Screen
from bot.screens.table.cast import names
from bot.screens.words import moment
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Motion, Table, Vote

TAG_SEPARATOR = "."

_OPEN: dict[Motion, str] = {
    "pause": "🗳️ Pause? Most players must agree. So far: {agreed}.",
    "end": "🗳️ Call it off? Everyone must agree. So far: {agreed}.",
}
_DECLINED: dict[Motion, str] = {
    "pause": "🗳️ {declined} declined to pause.",
    "end": "🗳️ {declined} declined to call it off.",
}
_CLOSING = "🗳️ Everyone here agrees to call it off. It ends {when} unless {missing} can return."
_RESIGN = Button("Resign", Action.RESIGN, style="danger")


def vote_lines(seen: TableView, cast: Cast) -> Iterator[str]:
    table = seen.table
    for motion, vote in table.votes.items():
        if vote.stage == "closing":
            missing = names(cast, (seat for seat in table.people if seat not in vote.seats))
            yield _CLOSING.format(when=moment(vote.until + seen.downtime), missing=missing)
        elif vote.stage == "declined":
            yield _DECLINED[motion].format(declined=names(cast, vote.against))
        else:
            yield _OPEN[motion].format(agreed=names(cast, vote.seats))


def vote_buttons(table: Table) -> list[Button]:
    """One button says no to every open vote, since a full table has room for no more."""
    votes, buttons = table.live_votes, []
    if "pause" in votes:
        buttons.append(Button("Agree to pause", Action.AGREE, tag=votes["pause"].tag))
    if "end" in votes and not table.is_closing:
        buttons.append(Button("Agree to end", Action.ASK, Action.END))
    if votes:
        buttons.append(_oppose("Withdraw" if table.is_closing else "Decline", *votes.values()))
    return buttons


def pause_button(seen: TableView) -> Button:
    vote = seen.table.live_votes.get("pause")
    if vote is None:
        return Button("Ask to pause", Action.PAUSE)
    if seen.seat in vote.seats:
        return _oppose("Withdraw from pausing", vote)
    return Button("Agree to pause", Action.AGREE, tag=vote.tag)


def after_voting(reader: Reader, seen: TableView) -> Screen:
    """What a private page becomes, once a vote is cast or withdrawn from it."""
    table = seen.table
    mine = [vote for vote in table.live_votes.values() if seen.seat in vote.seats]
    if table.status == "over":
        text = "The game is over."
    elif table.is_closing:
        text = "Everyone here agrees. The table now waits for the others to come back."
    elif mine:
        text = "The table now asks the others. An offer lapses when its maker next moves."
    else:
        text = "The game is paused." if table.stop == "paused" else "The game goes on."
    rows = ((_oppose("Withdraw", *mine),),) if mine else ()
    return Screen(text, seen.viewer, rows, table.id)


def confirm_resigning(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    if table.policy.ends == "at_will":
        return confirm_ending(reader, seen)
    first, *rest = (table.seats[seat] for seat in table.people if seat != seen.seat)
    if rest:
        text = "Leaving now is resigning: you rank last. The AI takes your seat."
    elif first.away or (first.attendance and first.attendance.is_too_poor):
        text = (
            "Leaving now is resigning: you rank last. The other person has been away, so they "
            "lose too. To stop without a loss, use `/hobbit end` instead."
        )
    else:
        text = "Leaving now is resigning: you rank last. The other person wins."
    return Screen(text, seen.viewer, ((_RESIGN, CANCEL),), table.id)


def confirm_ending(reader: Reader, seen: TableView) -> Screen:
    table, vote = seen.table, seen.table.live_votes.get("end")
    if seen.seat is None or table.policy.ends == "at_will":
        end = Button(
            "End the game", Action.END, "" if seen.seat is not None else CONFIRMED, "danger"
        )
        text = "End this game now? It will be void, and nobody wins."
        return Screen(text, seen.viewer, ((end, CANCEL),), table.id)
    lines = ["If every person agrees, the game is called off and nobody wins or loses."]
    if table.present != table.people:
        wait = "ten minutes" if schedule.time_to_come_back(table) < schedule.DAY else "a day"
        lines.append(f"Whoever is away has {wait} to come back, and otherwise keeps a loss.")
    if table.shut_out or table.unseen:
        lines.append("Anyone whose clock is stopped is waited for a day, and loses nothing.")
    lines.append("To stop without their consent, resign: you then rank last.")
    if vote is None:
        buttons = [Button("Ask to call it off", Action.END, style="primary")]
    elif seen.seat in vote.seats:
        lines.insert(0, "You have already agreed.")
        buttons = [_oppose("Withdraw", vote)]
    else:
        agree = Button("Agree to call it off", Action.AGREE, style="primary", tag=vote.tag)
        buttons = [agree, _oppose("Decline", vote)]
    return Screen(" ".join(lines), seen.viewer, ((*buttons, _RESIGN, CANCEL),), table.id)


def _oppose(label: str, *votes: Vote) -> Button:
    return Button(label, Action.OPPOSE, tag=TAG_SEPARATOR.join(vote.tag for vote in votes))
