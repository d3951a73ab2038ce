"""The public message of a table that has not started."""

from bot.screens.controls import terms_tag
from bot.screens.lobby.estimates import ESTIMATES
from bot.screens.names import SeatNames
from bot.screens.poster import lobby_poster
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Row, Screen
from bot.screens.table.options import PACES, option_names, rating_note
from bot.screens.table.seats import figures_of, introduction, seat_names
from bot.screens.table.series import series_lines
from engine.model.match import TableView
from engine.model.table import Pace, Table

SHORT, FULL = "short", "full"  # the arguments of the button that switches between them


def lobby(reader: Reader, seen: TableView) -> Screen:
    """Who is seated, on what terms, and what to press."""
    table, screens, names = seen.table, SCREENS[seen.table.game_id], seat_names(reader, seen)
    small_print = [rating_note(reader, table), reader.text("New to it? See `/hobbit rules`.")]
    if table.is_slow and table.game.advance:
        small_print.append(reader.text("Standing orders, set in your hand, make it quicker."))
    if screens.deals_hands:
        small_print.append(
            reader.text("Joining lets the bot DM you your cards; see `/hobbit preferences`.")
        )
    elif table.is_slow:
        small_print.append(
            reader.text("Joining lets the bot DM you the table; see `/hobbit preferences`.")
        )
    lines = [
        f"## {reader.text(screens.title)}",
        reader.text(screens.blurb),
        *(_seat_line(reader, seen, names, number) for number in range(len(table.seats))),
        *series_lines(reader, table, names),
        _advice(reader, table, names),
        *([reader.text("🔒 Only people who are invited can join.")] if table.by_invitation else []),
        " · ".join([_timing(reader, table), *option_names(reader, table)]),
        *_other_form(reader, seen),
        "-# " + " ".join(small_print),
    ]
    picture = lobby_poster(reader, table.game, figures_of(table), names.pictured)
    return Screen("\n".join(lines), None, _rows(reader, seen), table.id, picture=picture)


def closed_lobby(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    text = Phrase("The lobby for {game} was closed. `/hobbit start` opens another.")
    if table.result and table.result.ending == "expired":
        text = Phrase("The lobby for {game} expired. `/hobbit start` opens another.")
    return Screen(reader.text(text, game=title_of(table.game)), None)


def _seat_line(reader: Reader, seen: TableView, names: SeatNames, number: int) -> str:
    table, seat = seen.table, seen.table.seats[number]
    parts = [introduction(reader, seen, names, number)]
    if seat.level:
        parts.append(reader.text(SCREENS[table.game_id].levels[seat.level].name))
    if seat.player == table.host:
        # Translators: a note after the name of the player who runs the lobby.
        parts.append(reader.text("host"))
    return " · ".join(parts)


def _advice(reader: Reader, table: Table, names: SeatNames) -> str:
    taken, most = len(table.seats), table.game.seats[-1]
    if waiting := table.yet_to_accept:
        return reader.plural(
            "{taken} of {most} seats taken: the clock or the rating has changed, so {names} "
            "must **Accept**.",
            "{taken} of {most} seats taken: the clock or the rating has changed, so {names} "
            "must **Accept**.",
            len(waiting),
            taken=taken,
            most=most,
            names=names.of(waiting),
        )
    advice = Phrase("{taken} of {most} seats taken: **Join**, or **Add AI** to play alone.")
    if taken >= table.game.seats.start:
        advice = Phrase("{taken} of {most} seats taken: the host can **Start**.")
    return reader.text(advice, taken=taken, most=most)


def _timing(reader: Reader, table: Table) -> str:
    pace = PACES[table.pace]
    # Translators: such as "Live, 2 minutes a turn: about 15 minutes".
    timing = Phrase("**{pace}**, {limit}: {duration}")
    if not table.policy.has_clock and table.pace != "relaxed":
        timing = Phrase(
            "No clock while you are alone; with others, **{pace}**, {limit}: {duration}"
        )
    duration = _duration(reader, table, _is_short(table))
    return reader.text(timing, pace=pace.name, limit=pace.limit, duration=duration)


def _duration(reader: Reader, table: Table, short: bool) -> str:
    """Over days only people are waited for. In one sitting the AI's turns are read too."""
    seats = max(len(table.people if table.is_slow else table.seats), table.game.seats.start)
    return estimate(reader, table.game_id, short, seats, table.pace if table.is_slow else "live")


def estimate(reader: Reader, game_id: str, short: bool, seats: int, pace: Pace) -> str:
    """Such as ``about 15 minutes``, for a pace that has a clock."""
    least, most = ESTIMATES[game_id, short, seats, pace]
    if pace == "live":
        return reader.plural("about {n} minute", "about {n} minutes", most)
    if least == most:
        return reader.plural("about {n} day", "about {n} days", most)
    # Translators: {least} is a number.
    return reader.plural("{least} to {n} day", "{least} to {n} days", most, least=least)


def _is_short(table: Table) -> bool:
    return table.game.short_form in table.options.variants


def _short_form_name(seen: TableView) -> Phrase | None:
    """If it is on offer. Once chosen it stays so, even in an edition that has since lost it."""
    table, short = seen.table, seen.table.game.short_form
    if short is None or (short in seen.lacking and not _is_short(table)):
        return None
    return SCREENS[table.game_id].variants[short].name


def _other_form(reader: Reader, seen: TableView) -> list[str]:
    """How long the form of the game that is not chosen would take."""
    table = seen.table
    if (name := _short_form_name(seen)) is None:
        return []
    duration = _duration(reader, table, not _is_short(table))
    if not _is_short(table):
        return [reader.text("{variant} takes {duration}.", variant=name, duration=duration)]
    full = reader.text("The full game takes {duration}.", duration=duration)
    if table.game.short_form not in seen.lacking:
        return [full]
    return [reader.text("**This edition does not have {variant}.**", variant=name), full]


def _length_button(reader: Reader, seen: TableView) -> tuple[Button, ...]:
    if (name := _short_form_name(seen)) is None:
        return ()
    if _is_short(seen.table):
        return (Button(reader.text("Switch to the full game"), Action.LENGTH, FULL),)
    return (Button(reader.text("Switch to {variant}", variant=name), Action.LENGTH, SHORT),)


def _rows(reader: Reader, seen: TableView) -> tuple[Row, ...]:
    table = seen.table
    terms, is_full = terms_tag(table.terms), len(table.seats) == table.game.seats[-1]
    can_start = len(table.seats) >= table.game.seats.start and not table.yet_to_accept
    buttons = (
        Button(reader.text("Join"), Action.JOIN, style="primary", disabled=is_full, tag=terms),
        # Translators: a verb, on the button that gives up a seat.
        Button(reader.text("Leave"), Action.LEAVE),
        Button(reader.text("Add AI"), Action.ADD_AI, disabled=is_full, tag=table.decision_tag),
        # Translators: a verb, on the button that begins the game.
        Button(reader.text("Start"), Action.START, style="success" if can_start else "secondary"),
    )
    # A phone's row holds four buttons.
    pages = (
        Button(reader.text("Settings"), Action.SETTINGS),
        Button(reader.text("Invite"), Action.INVITE),
    )
    return buttons, (*_accept_button(reader, table), *pages, *_length_button(reader, seen))


def _accept_button(reader: Reader, table: Table) -> tuple[Button, ...]:
    if not table.yet_to_accept:
        return ()
    accept = (
        # Translators: a button. It is the game that is rated.
        Phrase("Accept: {pace}, rated") if table.terms.rated else Phrase("Accept: {pace}, unrated")
    )
    label = reader.text(accept, pace=PACES[table.pace].label)
    return (Button(label, Action.ACCEPT, style="success", tag=terms_tag(table.terms)),)
