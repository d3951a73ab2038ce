"""Pausing, calling a game off and resigning: what the table shows, and the private questions."""

from collections.abc import Iterator

from bot.screens.markup import moment
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import CONFIRMED, Action, Button, Screen, cancel_button
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Motion, Table, Vote

TAG_SEPARATOR = "."

_OPEN: dict[Motion, Phrase] = {
    "pause": Phrase("🗳️ Pause? Most players must agree. So far: {names}."),
    "end": Phrase("🗳️ Call it off? Everyone must agree. So far: {names}."),
}
_DECLINED: dict[Motion, Phrase] = {
    "pause": Phrase("🗳️ {names} declined to pause.", "🗳️ {names} declined to pause."),
    "end": Phrase("🗳️ {names} declined to call it off.", "🗳️ {names} declined to call it off."),
}


def vote_lines(reader: Reader, seen: TableView, names: SeatNames) -> Iterator[str]:
    table = seen.table
    for motion, vote in table.votes.items():
        if vote.stage == "closing":
            missing = names.of(seat for seat in table.people if seat not in vote.seats)
            yield reader.plural(
                "🗳️ Everyone here agrees to call it off. It ends {when} unless {names} can return.",
                "🗳️ Everyone here agrees to call it off. It ends {when} unless {names} can return.",
                len(missing),
                when=moment(vote.until + seen.downtime),
                names=missing,
            )
        elif vote.stage == "declined":
            yield reader.text(_DECLINED[motion], n=len(vote.against), names=names.of(vote.against))
        else:
            yield reader.text(_OPEN[motion], names=names.of(vote.seats))


def vote_buttons(reader: Reader, table: Table) -> list[Button]:
    """One button says no to every open vote, since a full table has room for no more."""
    votes, buttons = table.live_votes, []
    if "pause" in votes:
        buttons.append(Button(reader.text("Agree to pause"), Action.AGREE, tag=votes["pause"].tag))
    if "end" in votes and not table.is_closing:
        buttons.append(Button(reader.text("Agree to end"), Action.ASK, Action.END))
    if votes:
        # Translators: "Withdraw" takes back one's own vote, and "Decline" turns down another's.
        label = reader.text("Withdraw") if table.is_closing else reader.text("Decline")
        buttons.append(_oppose(label, *votes.values()))
    return buttons


def pause_button(reader: Reader, seen: TableView) -> Button:
    vote = seen.table.live_votes.get("pause")
    if vote is None:
        return Button(reader.text("Ask to pause"), Action.PAUSE)
    if seen.seat in vote.seats:
        # Translators: a button that takes back one's vote to pause.
        return _oppose(reader.text("Withdraw from pausing"), vote)
    return Button(reader.text("Agree to pause"), Action.AGREE, tag=vote.tag)


def after_voting(reader: Reader, seen: TableView) -> Screen:
    """What a private page becomes, once a vote is cast or withdrawn from it."""
    table = seen.table
    mine = [vote for vote in table.live_votes.values() if seen.seat in vote.seats]
    if table.status == "over":
        text = Phrase("The game is over.")
    elif table.is_closing:
        text = Phrase("Everyone here agrees. The table now waits for the others to come back.")
    elif mine:
        text = Phrase("The table now asks the others. An offer lapses when its maker next moves.")
    else:
        text = (
            Phrase("The game is paused.") if table.stop == "paused" else Phrase("The game goes on.")
        )
    rows = ((_oppose(reader.text("Withdraw"), *mine),),) if mine else ()
    return Screen(reader.text(text), seen.viewer, rows, table.id)


def confirm_resigning(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    if table.policy.ends == "at_will":
        return confirm_ending(reader, seen)
    first, *rest = (table.seats[seat] for seat in table.people if seat != seen.seat)
    if rest:
        text = Phrase("Leaving now is resigning: you rank last. The AI takes your seat.")
    elif first.away or (first.attendance and first.attendance.is_too_poor):
        text = Phrase(
            "Leaving now is resigning: you rank last. The other person has been away, so they "
            "lose too. To stop without a loss, use `/hobbit end` instead."
        )
        if table.policy.ends == "played_out":
            text = Phrase(
                "Leaving now is resigning: you rank last. The other person has been away, so they "
                "lose too. If you play on, they rank last unless they return."
            )
    else:
        text = Phrase("Leaving now is resigning: you rank last. The other person wins.")
    return Screen(reader.text(text), seen.viewer, (_resign_or_cancel(reader),), table.id)


def confirm_ending(reader: Reader, seen: TableView) -> Screen:
    table, vote = seen.table, seen.table.live_votes.get("end")
    if seen.seat is None or table.policy.ends == "at_will":
        argument = CONFIRMED if seen.seat is None else ""
        end = Button(reader.text("End the game"), Action.END, argument, "danger")
        text = reader.text("End this game now? It will be void, and nobody wins.")
        if table.day is not None:
            text = reader.text("End this try now? It gets no rank, and its day has no second try.")
        return Screen(text, seen.viewer, ((end, cancel_button(reader)),), table.id)
    lines = [Phrase("If every person agrees, the game is called off and nobody wins or loses.")]
    if table.present != table.people:
        lines.append(
            Phrase("Whoever is away has ten minutes to come back, and otherwise keeps a loss.")
            if schedule.time_to_come_back(table) < schedule.DAY
            else Phrase("Whoever is away has a day to come back, and otherwise keeps a loss.")
        )
    if table.shut_out or table.unseen:
        lines.append(
            Phrase("Anyone whose clock is stopped is waited for a day, and loses nothing.")
        )
    lines.append(Phrase("To stop without their consent, resign: you then rank last."))
    if vote is None:
        buttons = [Button(reader.text("Ask to call it off"), Action.END, style="primary")]
    elif seen.seat in vote.seats:
        lines.insert(0, Phrase("You have already agreed."))
        buttons = [_oppose(reader.text("Withdraw"), vote)]
    else:
        agree = Button(
            reader.text("Agree to call it off"), Action.AGREE, style="primary", tag=vote.tag
        )
        buttons = [agree, _oppose(reader.text("Decline"), vote)]
    row = (*buttons, *_resign_or_cancel(reader))
    return Screen(" ".join(map(reader.text, lines)), seen.viewer, (row,), table.id)


def _resign_or_cancel(reader: Reader) -> tuple[Button, Button]:
    return Button(reader.text("Resign"), Action.RESIGN, style="danger"), cancel_button(reader)


def _oppose(label: str, *votes: Vote) -> Button:
    return Button(label, Action.OPPOSE, tag=TAG_SEPARATOR.join(vote.tag for vote in votes))
