"""What to call the seats and the options of a table."""

from collections.abc import Iterable, Iterator

from bot.screens.game import Cast
from bot.screens.registry import SCREENS
from bot.screens.words import escape, listed, one_line, shorten
from engine.model.match import TableView
from engine.model.table import Table, Unrated

_SHORT_NAME = 12
_UNRATED: dict[Unrated, str] = {
    "solo": "it has only one person",
    "casual": "it is casual",
    "edition": "it uses a house edition",
    "levels": "the starting levels differ",
    "restored": "it came back from a backup, so its rolls may be known",
    "cap": "two of its people have had their three rated games together in 24 hours",
    "doubt": (
        "one of its people has had three rated games in 24 hours with someone who was then "
        "forgotten, and who could be here as a new player"
    ),
}


def person_name(seen: TableView, seat: int) -> str | None:
    player = seen.table.seats[seat].player
    return None if player is None else seen.people[player].name


def figures_of(table: Table) -> tuple[str, ...]:
    return tuple(table.game.figures[seat.figure] for seat in table.seats)


def cast_of(seen: TableView) -> Cast:
    table = seen.table
    figures = figures_of(table)
    labels = tuple(one_line(person_name(seen, n) or figure) for n, figure in enumerate(figures))
    badges = tuple(SCREENS[table.game_id].badges[seat.figure] for seat in table.seats)
    by_ai = tuple(number for number, seat in enumerate(table.seats) if not seat.is_present)
    return Cast(_bold(labels), labels, figures, badges, by_ai)


def plainer_casts(seen: TableView) -> Iterator[Cast]:
    """The usual cast, and then ones that take less and less room."""
    yield (cast := cast_of(seen))
    yield (cast := cast._replace(names=_bold(shorten(name, _SHORT_NAME) for name in cast.labels)))
    yield (cast := cast._replace(terse=True))
    yield cast._replace(names=_bold(cast.figures), labels=cast.figures)


def _bold(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"**{escape(label)}**" for label in labels)


def names(cast: Cast, seats: Iterable[int]) -> str:
    return listed(cast.names[seat] for seat in seats)


def introduction(seen: TableView, cast: Cast, number: int) -> str:
    """Ties a name to the figure that stands for it in the picture."""
    seat = seen.table.seats[number]
    notes = [cast.figures[number]] if cast.labels[number] != cast.figures[number] else []
    if seat.ai:
        notes.append("AI" if seat.ai == "normal" else f"{seat.ai} AI")
    elif seen.table.status == "playing" and not seat.is_present:
        notes.append("away" if seat.is_person else "resigned")
    aside = f" ({', '.join(notes)})" if notes else ""
    return f"{cast.badges[number]} {cast.names[number]}{aside}"


def option_names(table: Table) -> list[str]:
    """Whatever differs from a plain game."""
    game = table.game
    chosen = [variant.name for variant in game.variants if variant.id in table.options.variants]
    levels = set(table.levels)
    if len(levels) > 1:
        usual = table.options.level or game.default_level
        chosen += [f"{level.name} level" for level in game.levels if level.id == usual]
        chosen.append("Levelling the field")
    elif levels != {game.default_level}:
        chosen += [f"{level.name} level" for level in game.levels if level.id in levels]
    return [*chosen, *([escape(table.edition_name)] if table.edition_name else [])]


def rating_note(table: Table) -> str:
    if table.unrated == "solo" and table.status == "lobby":
        return "Rated once a second person joins."
    if table.unrated == "variant":
        chosen = (v for v in table.game.variants if v.id in table.options.variants)
        return f"Unrated: {listed(v.unrated for v in chosen if v.unrated)}."
    return f"Unrated: {_UNRATED[table.unrated]}." if table.unrated else "Rated."
