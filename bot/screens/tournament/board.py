"""A tournament's one public message: its sign-up, and then its tables and standings."""

from collections.abc import Iterator
from dataclasses import replace

from bot.screens.lobby.board import estimate
from bot.screens.markup import moment
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Row, Screen
from bot.screens.table.fit import Text, fitted
from bot.screens.table.options import PACES
from bot.screens.tournament import words
from bot.screens.tournament.words import Verb, button
from engine.model.tournament import progress, standings
from engine.model.tournament.pairing import TABLE_SIZE
from engine.model.tournament.state import (
    FEWEST,
    MOST,
    Cancellation,
    Exit,
    Sitting,
    Tournament,
    TournamentView,
    Verdict,
)

TIE_BREAKS = Phrase(
    "Ties are settled by outright wins, then by who met stronger opponents, then at random."
)
# Translators: notes after a player's name in a tournament's standings.
_EXITS: dict[Exit, Phrase] = {
    "withdrew": Phrase("withdrew"),
    "removed": Phrase("removed"),
    "no_show": Phrase("no-show"),
    "left": Phrase("left"),
}
# Translators: how a table of a tournament stands.
_VERDICTS: dict[Verdict, Phrase] = {
    "played": Phrase("finished"),
    "void": Phrase("unfinished: a draw for those who were there"),
    "voided": Phrase("voided: a draw for those who were there"),
    "bye": Phrase("no game: anyone left at it wins"),
}
_CANCELLATIONS: dict[Cancellation, Phrase] = {
    "organiser": Phrase("An organiser cancelled it."),
    "lapsed": Phrase("It is cancelled, since nobody started it within a day."),
    "too_few": Phrase("It is cancelled, since fewer than four people checked in."),
    "channel_gone": Phrase("It is cancelled, since its channel is gone."),
    "no_threads": Phrase("It is cancelled, since I could not open its threads for an hour."),
}


def board(reader: Reader, seen: TournamentView, hides_names: bool = False) -> Screen:
    text = text_of(replace(reader, name_style="figures") if hides_names else reader, seen)
    return Screen(text, None, _rows(reader, seen.tournament))


def text_of(reader: Reader, seen: TournamentView) -> str:
    lines = _sign_up if seen.tournament.is_signing_up else _standings
    heading = f"## 🏆 {words.title(reader, seen.tournament)}"
    return fitted(reader, lambda reader: Text([heading, *lines(reader, seen)]))


def terms(reader: Reader, tournament: Tournament) -> str:
    options, screens = tournament.options, SCREENS[tournament.game_id]
    pace = PACES[options.pace]
    rounds = reader.plural("{n} round and a final", "{n} rounds and a final", tournament.length)
    timing = reader.text("**{pace}**, {limit}", pace=pace.name, limit=pace.limit)
    variants = (reader.text(screens.variants[variant].name) for variant in options.variants)
    return " · ".join([rounds, timing, *variants])


def verdict(reader: Reader, seen: TournamentView) -> str:
    """Who has won a tournament that is finished."""
    tournament, names = seen.tournament, words.names(reader, seen)
    if champions := [f"**{names[player]}**" for player in tournament.champions]:
        return reader.plural(
            "👑 {names} is the champion!",
            "👑 {names} are joint champions!",
            len(champions),
            names=champions,
        )
    if (final := tournament.final) and final.verdict == "voided":
        return reader.text("A moderator has voided the final, so there is no champion.")
    return reader.text("There is no champion: everyone who could have been has lost or gone.")


def _sign_up(reader: Reader, seen: TournamentView) -> Iterator[str]:
    tournament, names = seen.tournament, words.names(reader, seen)
    yield terms(reader, tournament)
    yield _duration(reader, tournament)
    yield _start(reader, tournament)
    listed = [f"{names[it.player]}{' ✅' * it.checked_in}" for it in tournament.entrants]
    count = reader.text("**{taken} of {most} places taken**", taken=len(listed), most=MOST)
    yield f"\n{count}"
    if listed:
        yield reader.series(listed)
    points = reader.text(
        "A win is 12 points, last place is 0, and the places between are evenly spaced. "
        "The best four play the final."
    )
    yield f"\n-# {points} {reader.text(TIE_BREAKS)}"
    if SCREENS[tournament.game_id].deals_hands:
        dms = reader.text("Joining lets the bot DM you your cards; see `/hobbit preferences`.")
        yield f"-# {dms}"


def _duration(reader: Reader, tournament: Tournament) -> str:
    options = tournament.options
    is_short = tournament.game.short_form in options.variants
    duration = estimate(reader, tournament.game_id, is_short, TABLE_SIZE, options.pace)
    return reader.text("Each round takes {duration}.", duration=duration)


def _start(reader: Reader, tournament: Tournament) -> str:
    if (starts_at := tournament.starts_at) is None:
        return reader.text(
            "Press **Join** to play. An organiser can **Start** once {least} have joined.",
            least=FEWEST,
        )
    start = reader.text(
        "It starts {time} ({when}).", time=moment(starts_at, "f"), when=moment(starts_at)
    )
    if tournament.stage == "check_in":
        advice = reader.text("Press **Check in** before then: only those with a ✅ get a seat.")
    else:
        advice = reader.text(
            "**Join** now, and I will ping you to check in {when}.",
            when=moment(progress.check_in_at(tournament)),
        )
    return f"{start} {advice}"


def _standings(reader: Reader, seen: TournamentView) -> Iterator[str]:
    tournament, names = seen.tournament, words.names(reader, seen)
    if tournament.cancellation:
        yield reader.text(_CANCELLATIONS[tournament.cancellation])
        if any(sitting.is_in_play for sitting in tournament.current):
            yield reader.text("Its unfinished games go on as ordinary games.")
    elif tournament.is_over:
        yield verdict(reader, seen)
    if tournament.rounds and not tournament.cancellation:
        yield f"### {words.round_name(reader, tournament, len(tournament.rounds))}"
        for number, sitting in enumerate(tournament.current):
            yield _table(reader, tournament, number, sitting, names)
        yield from _what_is_awaited(reader, tournament)
    if any(sitting.verdict for sitting in tournament.sittings()):
        yield reader.text(
            Phrase("### Points before the final") if tournament.final else Phrase("### Points")
        )
        yield from _ranking(reader, tournament, names)


def _table(
    reader: Reader, tournament: Tournament, number: int, sitting: Sitting, names: dict[int, str]
) -> str:
    parts = [f"<#{sitting.thread}>" if sitting.thread else words.table_name(reader, number)]
    if sitting.awaits_a_table:
        # Translators: how a table of a tournament stands.
        parts.append(reader.text("being set up"))
    elif sitting.verdict:
        is_brief = reader.is_terse or (tournament.final and sitting.verdict == "voided")
        parts.append("✅" if is_brief else reader.text(_VERDICTS[sitting.verdict]))
    if tournament.final or not (reader.is_terse or sitting.verdict):
        order = sorted(sitting.players, key=lambda player: -sitting.scores.get(player, 0))
        parts.append(reader.series(names[player] for player in order))
    return " · ".join(parts)


def _what_is_awaited(reader: Reader, tournament: Tournament) -> Iterator[str]:
    if tournament.next_round_at:
        yield reader.text("The next round begins {when}.", when=moment(tournament.next_round_at))
    elif tournament.refusals and not tournament.is_over:
        yield reader.text(
            "⚠️ Discord has refused me a thread. I need Create Public Threads and Send Messages "
            "in Threads here, and try again every minute."
        )


def _ranking(reader: Reader, tournament: Tournament, names: dict[int, str]) -> Iterator[str]:
    merits = standings.standings(tournament)
    exits = {entrant.player: entrant.exit for entrant in tournament.entrants}
    for player in sorted(merits, key=lambda player: exits[player] is not None):
        line = f"{names[player]} **{reader.number(merits[player].points)}**"
        if why := exits[player]:
            yield f"` –` {line} · {reader.text(_EXITS[why])}"
        else:
            # Those who are level in everything share a number, since only the lot parts them.
            place = 1 + sum(merits[other] > merits[player] for other in tournament.remaining)
            yield f"`{reader.number(place):>2}` {line}"
    if len({merit.points for merit in merits.values()}) < len(merits):
        yield f"-# {reader.text(TIE_BREAKS)}"


def _rows(reader: Reader, tournament: Tournament) -> tuple[Row, ...]:
    if tournament.is_over:
        return ()
    key = tournament.id
    rules = button(reader.text("How it works"), key, Verb.RULES)
    # Translators: a button that opens the organiser's page.
    organise = button(reader.text("Organise"), key, Verb.ORGANISE)
    if not tournament.is_signing_up:
        withdraw = reader.text(words.WITHDRAW)
        return ((rules, button(withdraw, key, Verb.ASK_TO_WITHDRAW), organise),)
    # Translators: a button, by which someone confirms that they will play.
    join = reader.text("Check in") if tournament.stage == "check_in" else reader.text("Join")
    can_start = len(tournament.entrants) >= FEWEST and tournament.starts_at is None
    entering = (
        button(join, key, Verb.JOIN, "primary"),
        button(reader.text("Leave"), key, Verb.LEAVE),
        button(reader.text("Start"), key, Verb.START, "success" if can_start else "secondary"),
    )
    return (entering, (rules, organise))
