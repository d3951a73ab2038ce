"""From a parsed document to an edition, or to the place and cause of its first fault."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import inspect

from engine.games.edition import FORMAT, BaseEdition, EditionError, quoted, room
from engine.games.game import Game
from engine.games.registry import GAMES

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_LIST = 1_000_000
# How much of a message a text may take once escaped, by its longest length.
_ROOM = {32: 48, 100: 130}


def edition_from(document: dict[str, Any], wanted: Game | None = None) -> BaseEdition:
    # These two come first, since they decide what every other key means.
    if type(version := document.get("format")) is int and version > FORMAT:
        cause = f"is newer than this release reads, which is {FORMAT}; upgrade hobbit-bot"
        raise EditionError("format", cause)
    document = _with_game_id(document)
    game = GAMES[_choice(document, "game", GAMES, "")]
    if wanted and game is not wanted:
        raise EditionError("game", f"this is an edition of {game.id}, not of {wanted.id}")
    _check(document, inspect.type_info(game.edition_type), "")
    edition: BaseEdition = msgspec.convert(document, game.edition_type)
    if as_read(edition.name) == "built in":
        raise EditionError("name", "the lobby calls the bot's own edition this; choose another")
    game.check_edition(edition)
    return edition


def as_read(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())


def _with_game_id(document: dict[str, Any]) -> dict[str, Any]:
    """People write a game as the bot shows it: "Hobbiton", or "The Quest"."""
    if isinstance(written := document.get("game"), str):
        for game in GAMES.values():
            if as_read(written) in (game.id, as_read(game.title)):
                return document | {"game": game.id}
    return document


def _check(value: Any, kind: inspect.Type, place: str) -> None:
    """Hold a value to its declared type. msgspec would too, but in a programmer's words."""
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    # None stands for a key that is left out, and is never written.
    options = tuple(option for option in options if not isinstance(option, inspect.NoneType))
    fitting: Any = [option for option in options if _fits(value, option)]
    if not fitting:
        wanted = " or ".join(dict.fromkeys(map(_described, options)))
        raise EditionError(place, f"should be {wanted}, not {_shown(value)}")
    match fitting[0]:
        case inspect.StructType(tag_field=str(key)):
            by_tag = {option.tag: option for option in fitting}
            tagged = by_tag[_choice(value, key, by_tag, place)]
            _check_table({k: v for k, v in value.items() if k != key}, tagged, place)
        case inspect.StructType() as table:
            _check_table(value, table, place)
        case inspect.VarTupleType() as items:
            _check_list(value, items, place)
        case inspect.StrType() as text:
            _check_text(value, text, place)


def _fits(value: object, kind: inspect.Type) -> bool:
    match kind:
        case inspect.IntType(ge=int(least), le=int(most)):
            return type(value) is int and least <= value <= most
        case inspect.LiteralType():
            return value in kind.values
    return isinstance(value, _PLAIN[type(kind)][0])


_PLAIN: dict[type[inspect.Type], tuple[type, str]] = {
    inspect.BoolType: (bool, "true or false"),
    inspect.StrType: (str, "text in quotes"),
    inspect.VarTupleType: (list, "a list"),
    inspect.StructType: (dict, "a table of keys"),
}


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType():
            span = f"a whole number from {kind.ge} to {kind.le}"
            return str(kind.ge) if kind.ge == kind.le else span
        case inspect.LiteralType():
            return " or ".join(map(repr, kind.values))
    return _PLAIN[type(kind)][1]


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case int() if abs(value) > 10**9:
            return "so large a number"
        case int() | float():
            return str(value).lower()
        case list():
            return "a list"
        case dict():
            return "a table of keys"
        case None:
            return "null"
    return "a date or time"


def _choice(table: dict[str, Any], key: str, known: Collection[str], place: str) -> str:
    """The value of a key that says what kind of table this is."""
    choices = " or ".join(map(repr, known))
    if key not in table:
        # "name" is a key of its own, though one letter from "game".
        others = {other.lower(): other for other in table if other != "name"}
        if close := difflib.get_close_matches(key, others, n=1, cutoff=0.75):
            raise EditionError(place, _unknown(others[close[0]], [key]))
        raise EditionError(place, f"the key {key!r} is missing; it should be {choices}")
    if not isinstance(value := table[key], str) or value not in known:
        raise EditionError(_within(place, key), f"should be {choices}, not {_shown(value)}")
    return value


def _check_table(table: dict[str, Any], kind: inspect.StructType, place: str) -> None:
    fields = {field.name: field for field in kind.fields}
    for key in table:
        if key not in fields:
            raise EditionError(place, _unknown(key, fields))
    for key, field in fields.items():
        if key in table:
            _check(table[key], field.type, _within(place, key))
        elif field.required:
            raise EditionError(place, f"the key {key!r} is missing")


def _unknown(key: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(key.lower(), known, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"the keys here are {', '.join(known)}"
    return f"{quoted(key)} is not a key; {advice}"


def _check_list(items: list[Any], kind: inspect.VarTupleType, place: str) -> None:
    least, most = kind.min_length or 0, kind.max_length or _LONGEST_LIST
    if not least <= len(items) <= most:
        wanted = least if least == most else f"{least} to {most}"
        raise EditionError(place, f"should have {wanted} entries, not {len(items)}")
    for number, item in enumerate(items, 1):
        _check(item, kind.item_type, f"{place} #{number}")


def _check_text(text: str, kind: inspect.StrType, place: str) -> None:
    if (most := kind.max_length) is None:
        return  # not shown as it is written; the game's own check reads it
    if found := CONTROL.search(text):
        cause = f"holds a line break, tab or other control character (U+{ord(found[0]):04X})"
    elif len(text) > most:
        cause = f"is too long for Discord, at {len(text)} characters of {most}"
    elif room(text) > _ROOM[most]:
        cause = (
            f"is too long for Discord once escaped, at {room(text)} characters of {_ROOM[most]}; "
            "a punctuation mark counts as three and an emoji as two"
        )
    elif kind.min_length and not as_read(text):
        cause = "is blank"
    else:
        return
    raise EditionError(place, cause)


def _within(place: str, key: str) -> str:
    return f"{place}, {key}" if place else key
