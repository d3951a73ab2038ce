"""How a game ended: the standings, and what decided them."""

from collections.abc import Sequence
from itertools import islice, permutations

from bot.art.poster.scene import poster
from bot.screens.game import Cast, SeatNote
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Picture, Screen
from bot.screens.table.cast import cast_of, introduction, names, rating_note
from bot.screens.words import count, listed, ordinal
from engine.games.game import Event, visible
from engine.model.match import TableView
from engine.model.table import Ending, Result, Table

HIGHLIGHTS = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FORFEITS = {"resigned": "resigned", "absent": "ranked last for absence"}
_ENDINGS: dict[Ending, str] = {
    "last_person": "Every other person has resigned.",
    "abandoned": "Everyone has resigned, or was absent.",
    "unanswered": "The players who were here agreed to call it off.",
    "agreed": "The players agreed to call it off.",
    "ended": "Its only player ended it.",
    "moderator": "A moderator ended it.",
    "expired": "It was left idle for too long.",
    "channel_gone": "Its channel is gone.",
}


def result(reader: Reader, seen: TableView, events: Sequence[Event] = ()) -> Screen:
    """`events` is the whole game, for its highlights."""
    table, cast = seen.table, cast_of(seen)
    buttons = (
        Button("Rematch", Action.REMATCH, style="primary"),
        Button("Leaderboard", Action.LEADERBOARD, table.game_id),
    )
    text = "\n".join([*result_lines(seen, cast), "", *_highlights(seen, cast, events)]).rstrip()
    title = f"{table.game.title}: the result"
    picture = None if result_of(seen).voided else _podium(seen, cast)
    return Screen(f"### {title}\n{text}", None, (buttons,), table.id, picture)


def _highlights(seen: TableView, cast: Cast, events: Sequence[Event]) -> list[str]:
    """A void game has none. A feat at a seat that the AI took over may not be its person's."""
    if result_of(seen).is_void:
        return []
    notes = (event for event in events[:-1] if isinstance(event, SeatNote))  # the last ended it
    taken = {note.seat for note in notes if note.what in ("away", "resigned")}
    shown = (f"{name}'s seat" if seat in taken else name for seat, name in enumerate(cast.names))
    face, played = SCREENS[seen.table.game_id], [e for e in events if not isinstance(e, SeatNote)]
    moments = face.highlights(visible(played, None), seen.view, cast._replace(names=(*shown,)))
    return [*islice(moments, HIGHLIGHTS)]


def _podium(seen: TableView, cast: Cast) -> Picture:
    table, placings = seen.table, result_of(seen).placings
    unit = SCREENS[table.game_id].score_names[0]
    return poster(
        table.game_id,
        table.game.title,
        cast.figures,
        [placing.place for placing in placings],
        [count(placing.score[0], *unit) if placing.score else "" for placing in placings],
        [seat for seat, placing in enumerate(placings) if placing.won],
    )


def result_lines(seen: TableView, cast: Cast) -> list[str]:
    table, outcome = seen.table, result_of(seen)
    if outcome.voided:
        seats = (introduction(seen, cast, seat) for seat in range(len(table.seats)))
        return [verdict(seen, cast), "", *seats]
    if outcome.ending == "played":
        how = SCREENS[table.game_id].ending(outcome.reason, outcome.everyone_loses)
    else:
        how = _ENDINGS[outcome.ending]
    lines = [f"{how} {verdict(seen, cast)}", ""]
    order = sorted(range(len(table.seats)), key=lambda seat: outcome.placings[seat].place or 0)
    lines += [_standing(seen, cast, seat) for seat in order]
    lines += _tie_breaks(seen, cast, order)
    if any(placing.counts for placing in outcome.placings):
        if table.unrated:
            lines.append(f"*{rating_note(table)}*")
        elif not any(placing.rating for placing in outcome.placings):
            lines.append("*Nobody's rating changes.*")
        elif _pays_a_lower_place_more(outcome):
            lines.append(
                "*A rating moves more when it is new, or the result is a surprise, so a lower "
                "place can gain more. `/hobbit rules` explains it under Ratings.*"
            )
    return lines


def _pays_a_lower_place_more(outcome: Result) -> bool:
    gains = [(p.place, p.rating[1] - p.rating[0]) for p in outcome.placings if p.place and p.rating]
    return any(one[0] < other[0] and one[1] < other[1] for one, other in permutations(gains, 2))


def verdict(seen: TableView, cast: Cast) -> str:
    outcome = result_of(seen)
    winners = [seat for seat, placing in enumerate(outcome.placings) if placing.won]
    if outcome.voided:
        return "A moderator has since voided the game: it counts for nobody."
    if outcome.is_void:
        if losers := [seat for seat, placing in enumerate(outcome.placings) if placing.forfeit]:
            return f"The game is void, but still counts as a loss for {names(cast, losers)}."
        return "The game is void."
    if not winners:
        return "Nobody wins."
    who = listed(_with_figure(cast, seat) for seat in winners)
    return f"🏆 {who} {'wins' if len(winners) == 1 else 'share the win'}!"


def _with_figure(cast: Cast, seat: int) -> str:
    """The podium names only figures."""
    name, figure = cast.names[seat], cast.figures[seat]
    return name if cast.labels[seat] == figure else f"{name} ({figure})"


def result_of(seen: TableView) -> Result:
    assert seen.table.result is not None
    return seen.table.result


def _standing(seen: TableView, cast: Cast, seat: int) -> str:
    outcome = result_of(seen)
    placing = outcome.placings[seat]
    words = SCREENS[seen.table.game_id].score_names
    facts = [count(n, *name) for n, name in zip(placing.score or (), words, strict=False)]
    if placing.forfeit:
        facts.append(_FORFEITS[placing.forfeit])
    if placing.rating:
        before, after = placing.rating
        facts.append(f"rating {before} → **{after}** ({after - before:+})")
    elif placing.counts and _is_left_out_of_rating(seen.table, seat):
        facts.append("made no move, so is not rated")
    place = ""
    if placing.place and not all(other.forfeit for other in outcome.placings):
        medals = {} if placing.forfeit or outcome.everyone_loses else _MEDALS
        place = medals.get(placing.place, ordinal(placing.place)) + " "
    return f"{place}{introduction(seen, cast, seat)}{': ' if facts else ''}{', '.join(facts)}"


def _is_left_out_of_rating(table: Table, number: int) -> bool:
    seat = table.seats[number]
    return bool(seat.player and not table.unrated and not seat.has_moved)


def _tie_breaks(seen: TableView, cast: Cast, order: list[int]) -> list[str]:
    placings = result_of(seen).placings
    score, *tie_break = (plural for _, plural in SCREENS[seen.table.game_id].score_names)
    measures = " and on ".join([score, *tie_break])
    tied: dict[int, list[int]] = {}
    for seat in order:
        if (points := placings[seat].score) and not placings[seat].forfeit:
            tied.setdefault(points[0], []).append(seat)
    return [
        f"{names(cast, seats)} tie on {score}, so most {tie_break[0]} decides."
        if len({placings[seat].place for seat in seats}) > 1
        else f"{names(cast, seats)} tie on {measures}, so they share their place."
        for seats in tied.values()
        if len(seats) > 1
    ]
