"""The private page that tells a player what decided a finished game."""

from collections.abc import Iterator

from bot.screens.names import SeatNames
from bot.screens.race import race_chart, race_in_words
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Picture, Screen
from bot.screens.table.fit import Text, fitted
from bot.screens.table.result import result_of, verdict
from bot.screens.table.seats import seat_names
from engine.games.game import Race
from engine.services.reviews import Review


def review_page(reader: Reader, review: Review) -> Screen:
    """Someone who did not play sees the race, and nobody's decisions."""
    seen, table = review.seen, review.seen.table
    reader = reader.at(table)
    race = table.game.analyst.race(review.events, seen.view)
    own = () if review.seat is None else (review.seat,)
    chart = race_chart(reader, table, race, seat_names(reader, seen), own)
    return Screen(
        fitted(reader, lambda reader: Text([*_lines(reader, review, race)])),
        seen.viewer,
        ((Button(reader.text("Story"), Action.STORY),),),
        table.id,
        Picture(chart, race_in_words(reader, chart)) if chart else None,
    )


def _lines(reader: Reader, review: Review, race: Race) -> Iterator[str]:
    seen, seat, table = review.seen, review.seat, review.seen.table
    names, screens = seat_names(reader, seen), SCREENS[table.game_id]
    yield reader.text("### {game}: the review", game=title_of(table.game))
    if seat is None:
        yield verdict(reader, seen, names)
        amount = screens.score_units[0].amount
        for name, score in zip(names.bold, race.scores[-1], strict=True):
            yield reader.labelled(name, [reader.text(amount, n=score)])
        yield reader.text("-# Each player's own review also goes through their decisions.")
        return
    rivals = [other for other in range(len(table.seats)) if other != seat]
    placings = result_of(seen).placings
    rival = min(
        rivals, key=lambda it: (placings[it].place or 0, -race.scores[-1][it]), default=None
    )
    yield " ".join(_outcome(reader, review, race, names, rival))
    if review.findings is None:
        yield reader.text("This game had another version of the rules, so the AI cannot judge it.")
        return
    yield from screens.review(reader, review.findings, race, seen.view, names, seat, rival)


def _outcome(
    reader: Reader, review: Review, race: Race, names: SeatNames, rival: int | None
) -> Iterator[str]:
    """`rival` is the best of the other seats."""
    assert review.seat is not None
    table, result = review.seen.table, result_of(review.seen)
    placing, scores = result.placings[review.seat], race.scores[-1]
    resigned_at = table.seats[review.seat].resigned_at
    if resigned_at is not None:
        yield reader.text("You resigned.")
        if resigned_at < table.moves:
            yield reader.text("The AI played your seat from then on, and its moves are not judged.")
    elif result.is_void or rival is None or not any(other.won for other in result.placings):
        yield verdict(reader, review.seen, names)
    elif placing.forfeit:
        yield reader.text("You ranked last for absence.")
    elif placing.won and result.ending == "last_person":
        yield reader.text("🏆 You won, since every other person resigned.")
    elif placing.won:
        is_shared = sum(other.won for other in result.placings) > 1
        yield reader.text(Phrase("🏆 You shared the win.") if is_shared else Phrase("🏆 You won."))
    elif placing.place:
        # Translators: {place} is such as "2nd". Word it to fit any gender.
        yield reader.text("You came {place}.", place=reader.ordinal(placing.place))
    if rival is None:
        return
    units = SCREENS[table.game_id].score_units
    # Translators: such as "It ended with 16 jewels for you, and 39 for Ben."
    ending = Phrase("It ended with {score} for you, and {theirs} for {name}.")
    if resigned_at is not None and resigned_at < table.moves:
        ending = Phrase("It ended with {score} for your seat, and {theirs} for {name}.")
    yield reader.text(
        ending,
        score=reader.text(units[0].amount, n=scores[review.seat]),
        theirs=scores[rival],
        name=names.bold[rival],
    )
    other = result.placings[rival]
    is_level = placing.score and other.score and placing.score[0] == other.score[0]
    if is_level and placing.place != other.place and not (placing.forfeit or other.forfeit):
        # Translators: {tie_break} is something counted, such as "provisions".
        yield reader.text("Most {tie_break} broke the tie.", tie_break=units[-1].name)
