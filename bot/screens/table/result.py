"""How a game ended: the standings, and what decided them."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from bot.scenes.poster import Keepsake, Portrait
from bot.screens.names import SeatNames
from bot.screens.poster import result_poster
from bot.screens.race import race_chart
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Picture, Screen
from bot.screens.seat_notes import SeatNote
from bot.screens.table.buttons import review
from bot.screens.table.fit import Text, fitted
from bot.screens.table.options import rating_note
from bot.screens.table.seats import figures_of, introduction, seat_names
from bot.screens.table.series import series_lines
from bot.screens.tournament.words import standings_button
from engine.games.game import Event, visible
from engine.model import alerts
from engine.model.match import TableView
from engine.model.table import Ending, Result, Table

HIGHLIGHTS = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# Translators: a note after a player's name.
_FORFEITS = {"resigned": Phrase("resigned"), "absent": Phrase("ranked last for absence")}
# Translators: in the picture, a note under a player's name.
_PICTURED_FORFEITS = {"resigned": Phrase("resigned"), "absent": Phrase("absent")}
# Translators: "it" is the game.
_ENDINGS: dict[Ending, Phrase] = {
    "last_person": Phrase("Every other person has resigned."),
    "abandoned": Phrase("Everyone has resigned, or was absent."),
    "unanswered": Phrase("The players who were here agreed to call it off."),
    "agreed": Phrase("The players agreed to call it off."),
    "ended": Phrase("Its only player ended it."),
    "moderator": Phrase("A moderator ended it."),
    "expired": Phrase("It was left idle for too long."),
    "lapsed": Phrase("It lapsed, unfinished, after its day ended."),
    "taught": Phrase("It was a lesson, and stopped at its last step."),
    "channel_gone": Phrase("Its channel is gone."),
}


def result(reader: Reader, seen: TableView, events: Sequence[Event] = ()) -> Screen:
    """`events` is the whole game, for its highlights."""
    table, pings = seen.table, _to_notify(seen)
    buttons = (
        standings_button(reader, table.tournament)
        if table.tournament
        # Translators: a button that opens a new game for the same people.
        else Button(reader.text("Rematch"), Action.REMATCH, style="primary"),
        review(reader),
        Button(reader.text("Story"), Action.STORY),
        Button(reader.text("Leaderboard"), Action.LEADERBOARD, table.game_id),
    )

    def write(reader: Reader) -> Text:
        title = reader.text("### {game}: the result", game=title_of(table.game))
        series = series_lines(reader, table, seat_names(reader, seen))
        lines = [*result_lines(reader, seen), *series, "", *_highlights(reader, seen, events)]
        mentions = [" ".join(f"<@{user}>" for user in pings)] if pings else []
        return Text([title, *mentions, *lines])

    picture = None if result_of(seen).voided else _poster(reader, seen, events)
    return Screen(fitted(reader, write).rstrip(), None, (buttons,), table.id, picture, pings)


def _to_notify(seen: TableView) -> tuple[int, ...]:
    table, outcome = seen.table, result_of(seen)
    seats = (seat for seat in outcome.unaware if seat not in alerts.out_of_reach(table))
    people = (seen.people[table.seats[seat].player or 0] for seat in seats)
    return () if outcome.voided else tuple(it.user for it in people if it.user and it.pings)


def _highlights(reader: Reader, seen: TableView, events: Sequence[Event]) -> list[str]:
    """A void game has none."""
    if result_of(seen).is_void:
        return []
    names = seat_names(reader, seen)
    highlights = SCREENS[seen.table.game_id].highlights
    return [*islice(highlights(reader, visible(events, None), seen.view, names), HIGHLIGHTS)]


def _played(events: Sequence[Event]) -> tuple[Event, ...]:
    return visible((event for event in events if not isinstance(event, SeatNote)), None)


def _keepsake(reader: Reader, seen: TableView, events: Sequence[Event]) -> Keepsake | None:
    """It holds only what everyone saw. A void game has none."""
    table, outcome, names = seen.table, result_of(seen), seat_names(reader, seen)
    if outcome.is_void:
        return None
    race = table.game.analyst.race(_played(events), seen.view)
    winners = [seat for seat, placing in enumerate(outcome.placings) if placing.won]
    return Keepsake(
        reader.date(outcome.wall_time),
        race_chart(reader, table, race, names, winners),
        SCREENS[table.game_id].best_moment(
            reader,
            visible(events, None),
            race,
            seen.view,
            names.pictured,
            next(iter(winners), None),
        ),
    )


def _poster(reader: Reader, seen: TableView, events: Sequence[Event]) -> Picture:
    table, outcome, names = seen.table, result_of(seen), seat_names(reader, seen)
    amount = SCREENS[table.game_id].score_units[0].amount
    seated = [
        Portrait(
            figure,
            name,
            placing.place if _shows_places(outcome) else None,
            reader.text(amount, n=placing.score[0]) if placing.score else "",
            placing.won,
            reader.text(_PICTURED_FORFEITS[placing.forfeit]) if placing.forfeit else "",
        )
        for figure, name, placing in zip(
            figures_of(table), names.pictured, outcome.placings, strict=True
        )
    ]
    keepsake = _keepsake(reader, seen, events)
    return result_poster(reader, table.game, seated, keepsake, is_lost=outcome.everyone_loses)


def _shows_places(outcome: Result) -> bool:
    """Not among people who have all lost."""
    return any(placing.won for placing in outcome.placings)


def result_lines(reader: Reader, seen: TableView) -> list[str]:
    """How it ended, each seat's place, and what that did to the ratings."""
    table, outcome, names = seen.table, result_of(seen), seat_names(reader, seen)
    if outcome.voided:
        seats = (introduction(reader, seen, names, seat) for seat in range(len(table.seats)))
        return [verdict(reader, seen, names), "", *seats]
    if outcome.ending == "played":
        how = SCREENS[table.game_id].ending(reader, outcome.reason, outcome.everyone_loses)
    else:
        how = reader.text(_ENDINGS[outcome.ending])
    lines = [f"{how} {verdict(reader, seen, names)}", ""]
    order = sorted(range(len(table.seats)), key=lambda seat: outcome.placings[seat].place or 0)
    lines += [_standing(reader, seen, names, seat) for seat in order]
    if _shows_places(outcome):
        lines += _tie_breaks(reader, seen, names, order)
    if any(placing.counts for placing in outcome.placings):
        if table.unrated:
            lines.append(f"*{rating_note(reader, table)}*")
        elif not any(placing.rating for placing in outcome.placings):
            lines.append(reader.text("*Nobody's rating changes.*"))
        elif _pays_a_lower_place_more(outcome):
            note = reader.text(
                "*A rating moves more when it is new, or the result is a surprise, so a lower "
                "place can gain more. `/hobbit rules` explains it under Ratings.*"
            )
            lines.append(note)
    return lines


def _pays_a_lower_place_more(outcome: Result) -> bool:
    gains = [(p.place, p.rating[1] - p.rating[0]) for p in outcome.placings if p.place and p.rating]
    return any(one[0] < other[0] and one[1] < other[1] for one, other in permutations(gains, 2))


def verdict(reader: Reader, seen: TableView, names: SeatNames) -> str:
    """Who won, in one sentence."""
    outcome = result_of(seen)
    winners = [seat for seat, placing in enumerate(outcome.placings) if placing.won]
    if outcome.voided:
        return reader.text("A moderator has since voided the game: it counts for nobody.")
    if outcome.is_void:
        if losers := [seat for seat, placing in enumerate(outcome.placings) if placing.forfeit]:
            return reader.text(
                "The game is void, but still counts as a loss for {names}.", names=names.of(losers)
            )
        return reader.text("The game is void.")
    if not winners:
        return reader.text("Nobody wins.")
    who = names.of(winners)
    if len(outcome.placings) == 1:
        turns = seen.table.turn
        return reader.plural("{name} took {n} turn.", "{name} took {n} turns.", turns, name=who)
    if len(winners) == 1:
        return reader.text("🏆 {name} wins!", name=who)
    return reader.text("🏆 {names} share the win!", names=who)


def result_of(seen: TableView) -> Result:
    """For a table that is over."""
    assert seen.table.result is not None
    return seen.table.result


def _standing(reader: Reader, seen: TableView, names: SeatNames, seat: int) -> str:
    outcome = result_of(seen)
    placing, screens = outcome.placings[seat], SCREENS[seen.table.game_id]
    scores = zip(placing.score or (), screens.score_units, strict=False)
    facts = [reader.text(unit.amount, n=n) for n, unit in scores]
    if facts and seen.view and (bonus := screens.final_bonus(reader, seen.view, seat)):
        facts[0] += f" ({bonus})"
    if placing.forfeit:
        facts.append(reader.text(_FORFEITS[placing.forfeit]))
    if placing.rating:
        before, after = placing.rating
        rating = Phrase("rating {before} → **{after}** ({change})", before=before, after=after)
        facts.append(reader.text(rating, change=reader.signed(after - before)))
    elif placing.counts and _is_left_out_of_rating(seen.table, seat):
        # Translators: a note after a player's name.
        facts.append(reader.text("made no move, so is not rated"))
    line = introduction(reader, seen, names, seat)
    if placing.place and _shows_places(outcome):
        medals = {} if placing.forfeit else _MEDALS
        line = f"{medals.get(placing.place, reader.ordinal(placing.place))} {line}"
    return reader.labelled(line, facts) if facts else line


def _is_left_out_of_rating(table: Table, number: int) -> bool:
    seat = table.seats[number]
    return bool(seat.player and not table.unrated and not seat.has_moved)


def _tie_breaks(
    reader: Reader, seen: TableView, names: SeatNames, order: list[int]
) -> Iterator[str]:
    placings, units = result_of(seen).placings, SCREENS[seen.table.game_id].score_units
    tied: dict[int, list[int]] = {}
    for seat in order:
        if (points := placings[seat].score) and not placings[seat].forfeit:
            tied.setdefault(points[0], []).append(seat)
    for seats in (seats for seats in tied.values() if len(seats) > 1):
        # Translators: {score} and {tie_break} are things counted, such as "jewels".
        if len({placings[seat].place for seat in seats}) > 1:
            line = Phrase("{names} tie on {score}, so most {tie_break} decides.")
        elif len(units) > 1:
            line = Phrase("{names} tie on {score} and on {tie_break}, so they share their place.")
        else:
            line = Phrase("{names} tie on {score}, so they share their place.")
        yield reader.text(
            line, names=names.of(seats), score=units[0].name, tie_break=units[-1].name
        )
