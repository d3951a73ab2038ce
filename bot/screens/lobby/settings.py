"""A lobby's private pages: one's own figure, and the host's options, seats and language."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.screens.game import OptionText
from bot.screens.language_menu import GLOBE, language_items
from bot.screens.markup import as_label
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Item, Screen, Select
from bot.screens.table.options import PACES, option_names, rating_note
from bot.screens.table.seats import introduction, seat_names
from engine.games.game import AI_LEVELS
from engine.model.lobby import may_host, seat_tag
from engine.model.match import TableView
from engine.model.table import Table

BUILT_IN = "/"  # no file's name can be this
TABLE_LEVEL = "table"

_PAGES = {
    "options": Phrase("Options"),
    "seats": Phrase("Seats"),
    # Translators: a figure is the character that a player plays as.
    "figure": Phrase("My figure"),
    "language": Phrase("Language"),
}
_ICONS = {"language": GLOBE}
_AI_SEATS = {"easy": Phrase("Easy AI"), "normal": Phrase("Normal AI"), "hard": Phrase("Hard AI")}
AI_CHOICES = {
    "easy": OptionText(Phrase("AI: easy"), Phrase("Makes mistakes; good for learning.")),
    "normal": OptionText(Phrase("AI: normal"), Phrase("Plays like a sensible friend.")),
    "hard": OptionText(Phrase("AI: hard"), Phrase("Counts and remembers everything.")),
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
        chosen = " · ".join(option_names(reader, table)) or reader.text("The base game")
        text, rows = f"{chosen}. {rating_note(reader, table)}", _options(reader, seen, editions)
        # Translators: a casual game is not rated.
        label = Phrase("Casual: on") if table.options.casual else Phrase("Casual: off")
        extras = (Button(reader.text(label), Action.SET, f"casual:{not table.options.casual:d}"),)
    elif page == "seats":
        text, rows, extras = _seats(reader, seen, chosen_seat)
    elif page == "language":
        text = reader.text(
            "This is for the messages that everyone sees. Each player's private messages are in "
            "their own language; see `/hobbit preferences`."
        )
        items = language_items(table.language)
        rows = [Select(reader.text(_PAGES[page]), Action.SET, items, "language")]
    else:
        text = reader.text("Figures have no powers: pick one you like.")
        rows = _figures(reader, table, seen.seat)
    lines = [f"**{reader.text(_PAGES[page])}**", text]
    if not is_host and page != "figure":
        if may_host(table, seen.seat, seen.now):
            note = Phrase("-# The host has gone quiet, so changing anything makes you the host.")
        else:
            note = Phrase(
                "-# Only the host can change these, unless they stay quiet for 3 minutes."
            )
            rows = [replace(row, disabled=True) for row in rows]
            extras = tuple(replace(button, disabled=True) for button in extras)
        lines.append(reader.text(note))
    tabs = tuple(
        Button(reader.text(name), Action.SETTINGS, key, "primary", _ICONS.get(key), key == page)
        for key, name in _PAGES.items()
    )
    return Screen("\n".join(lines), seen.viewer, (*rows, tabs + extras), table.id)


def _options(reader: Reader, seen: TableView, editions: Mapping[str, str]) -> list[Select]:
    table = seen.table
    game, options = table.game, table.options
    paces = tuple(
        Item(
            reader.text("Pace: {pace}", pace=words.label),
            pace,
            reader.text(words.description),
            default=pace == options.pace,
        )
        for pace, words in PACES.items()
    )
    variants = tuple(
        option_item(reader, SCREENS[game.id].variants[v.id], v.id, v.id in options.variants)
        for v in game.variants
        if v.id in options.variants or v.id not in seen.lacking
    )
    rows = [Select(reader.text("Pace"), Action.SET, paces, "pace")]
    if variants:
        placeholder = reader.text("Variants: none")
        rows.append(Select(placeholder, Action.SET, variants, "variants", 0, len(variants)))
    if game.levels:
        levels = level_items(reader, table.game_id, options.level or game.default_level)
        rows.append(Select(reader.text("Starting level"), Action.SET, levels, "level"))
    if editions or options.edition:
        labels = {BUILT_IN: reader.text("Edition: built in")}
        labels |= {
            key: reader.text("Edition: {name}", name=as_label(name))
            for key, name in editions.items()
        }
        items = tuple(
            Item(label, key, default=key == (options.edition or BUILT_IN))
            for key, label in labels.items()
        )
        # Translators: a set of a game's cards and numbers.
        rows.append(Select(reader.text("Edition"), Action.SET, items, "edition"))
    return rows


def option_item(reader: Reader, words: OptionText, value: str, is_chosen: bool) -> Item:
    return Item(reader.text(words.name), value, reader.text(words.explanation), default=is_chosen)


def level_items(reader: Reader, game_id: str, chosen: str | None) -> tuple[Item, ...]:
    return tuple(
        Item(
            reader.text("Level: {level}", level=words.name),
            level,
            reader.text(words.explanation),
            default=level == chosen,
        )
        for level, words in SCREENS[game_id].levels.items()
    )


def _seats(
    reader: Reader, seen: TableView, tag: str
) -> tuple[str, list[Select], tuple[Button, ...]]:
    table, names = seen.table, seat_names(reader, seen)
    tags = [seat_tag(table, seat) for seat in table.seats]
    items = tuple(
        Item(
            as_label(names.plain[number]),
            tags[number],
            reader.text(_AI_SEATS[seat.ai]) if seat.ai else names.figures[number],
            names.badges[number],
            default=tags[number] == tag,
        )
        for number, seat in enumerate(table.seats)
    )
    rows = [Select(reader.text("Choose a seat"), Action.SET, items, "seat")]
    if tag not in tags:
        return reader.text("Choose a seat to set its strength, or to free it."), rows, ()
    seat = table.seats[number := tags.index(tag)]
    if seat.ai:
        strengths = tuple(
            option_item(reader, AI_CHOICES[ai], ai, ai == seat.ai) for ai in AI_LEVELS
        )
        rows.append(Select(reader.text("AI level"), Action.SET, strengths, "ai", tag=tag))
    if table.game.levels:
        # Translators: this seat starts at the same level as the others.
        same = Item(reader.text("Level: as the table"), TABLE_LEVEL, default=seat.level is None)
        levels = (same, *level_items(reader, table.game_id, seat.level))
        rows.append(Select(reader.text("Starting level"), Action.SET, levels, "start", tag=tag))
    remove = (Button(reader.text("Free the seat"), Action.SET, "remove", "danger", tag=tag),)
    return introduction(reader, seen, names, number), rows, () if number == seen.seat else remove


def _figures(reader: Reader, table: Table, seat: int) -> list[Select]:
    screens, mine = SCREENS[table.game_id], table.seats[seat].figure
    taken = {other.figure for other in table.seats if other.player} - {mine}
    items = tuple(
        Item(
            reader.text(screens.figures[figure]), str(n), emoji=screens.badges[n], default=n == mine
        )
        for n, figure in enumerate(table.game.figures)
        if n not in taken
    )
    return [Select(reader.text("Figure"), Action.SET, items, "figure")]
