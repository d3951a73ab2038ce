"""A lobby's private pages: one's own figure, and for the host the options and the seats."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Item, Screen, Select
from bot.screens.table.cast import cast_of, introduction, option_names, rating_note
from bot.screens.table.lobby import PACES
from bot.screens.words import one_line
from engine.games.game import AI_LEVELS
from engine.model.lobby import may_host, seat_tag
from engine.model.match import TableView
from engine.model.table import Table

BUILT_IN = "/"  # no file's name can be this
TABLE_LEVEL = "table"

_PAGES = {"options": "Options", "seats": "Seats", "figure": "My figure"}
_AI_LEVELS = {
    "easy": "Makes mistakes; good for learning.",
    "normal": "Plays like a sensible friend.",
    "hard": "Counts and remembers everything.",
}


def settings(
    reader: Reader, seen: TableView, page: str, editions: Mapping[str, str], chosen_seat: str
) -> Screen:
    """`editions` names the house editions by key; `chosen_seat` is the tag of the one to change."""
    table = seen.table
    assert seen.seat is not None
    is_host = table.seats[seen.seat].player == table.host
    if page not in _PAGES:
        page = "options" if is_host else "figure"
    extras: tuple[Button, ...] = ()
    if page == "options":
        chosen = " · ".join(option_names(table)) or "The base game"
        text, rows = f"{chosen}. {rating_note(table)}", _options(table, editions)
        casual = table.options.casual
        label, argument = ("Casual: on", "casual:0") if casual else ("Casual: off", "casual:1")
        extras = (Button(label, Action.SET, argument),)
    elif page == "seats":
        text, rows, extras = _seats(seen, chosen_seat)
    else:
        text, rows = "Figures have no powers: pick one you like.", _figures(seen, seen.seat)
    if not is_host and page != "figure":
        if may_host(table, seen.seat, seen.now):
            text += "\n-# The host has gone quiet, so changing anything makes you the host."
        else:
            text += "\n-# Only the host can change these, unless they stay quiet for 3 minutes."
            rows = [replace(row, disabled=True) for row in rows]
            extras = tuple(replace(button, disabled=True) for button in extras)
    tabs = tuple(
        Button(name, Action.SETTINGS, key, "primary", disabled=key == page)
        for key, name in _PAGES.items()
    )
    return Screen(f"**{_PAGES[page]}**\n{text}", seen.viewer, (*rows, tabs + extras), table.id)


def _options(table: Table, editions: Mapping[str, str]) -> list[Select]:
    game, options = table.game, table.options
    paces = tuple(
        Item(f"Pace: {name}", pace, limit.capitalize(), default=pace == options.pace)
        for pace, (name, limit) in PACES.items()
    )
    variants = tuple(
        Item(v.name, v.id, v.explanation, default=v.id in options.variants) for v in game.variants
    )
    rows = [Select("Pace", Action.SET, paces, "pace")]
    if variants:
        rows.append(Select("Variants: none", Action.SET, variants, "variants", 0, len(variants)))
    if game.levels:
        levels = _levels(table, options.level or game.default_level)
        rows.append(Select("Starting level", Action.SET, levels, "level"))
    if editions or options.edition:
        items = tuple(
            Item(f"Edition: {one_line(name)}", key, default=key == (options.edition or BUILT_IN))
            for key, name in {BUILT_IN: "built in", **editions}.items()
        )
        rows.append(Select("Edition", Action.SET, items, "edition"))
    return rows


def _levels(table: Table, chosen: str | None) -> tuple[Item, ...]:
    return tuple(
        Item(f"Level: {level.name}", level.id, level.explanation, default=level.id == chosen)
        for level in table.game.levels
    )


def _seats(seen: TableView, tag: str) -> tuple[str, list[Select], tuple[Button, ...]]:
    table, cast = seen.table, cast_of(seen)
    tags = [seat_tag(table, seat) for seat in table.seats]
    items = tuple(
        Item(
            cast.labels[number],
            tags[number],
            f"{seat.ai.capitalize()} AI" if seat.ai else cast.figures[number],
            cast.badges[number],
            default=tags[number] == tag,
        )
        for number, seat in enumerate(table.seats)
    )
    rows = [Select("Choose a seat", Action.SET, items, "seat")]
    if tag not in tags:
        return "Choose a seat to set its strength, or to free it.", rows, ()
    seat = table.seats[number := tags.index(tag)]
    if seat.ai:
        strengths = tuple(
            Item(f"AI: {level}", level, _AI_LEVELS[level], default=level == seat.ai)
            for level in AI_LEVELS
        )
        rows.append(Select("AI level", Action.SET, strengths, "ai", tag=tag))
    if table.game.levels:
        same = Item("Level: as the table", TABLE_LEVEL, default=seat.level is None)
        levels = (same, *_levels(table, seat.level))
        rows.append(Select("Starting level", Action.SET, levels, "start", tag=tag))
    remove = (Button("Free the seat", Action.SET, "remove", "danger", tag=tag),)
    return introduction(seen, cast, number), rows, () if number == seen.seat else remove


def _figures(seen: TableView, seat: int) -> list[Select]:
    table = seen.table
    mine = table.seats[seat].figure
    taken = {other.figure for other in table.seats if other.player} - {mine}
    items = tuple(
        Item(name, str(figure), emoji=SCREENS[table.game_id].badges[figure], default=figure == mine)
        for figure, name in enumerate(table.game.figures)
        if figure not in taken
    )
    return [Select("Figure", Action.SET, items, "figure")]
