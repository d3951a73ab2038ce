"""Reads house editions, and says in plain words why a file cannot be played."""

import difflib
import json
import logging
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from engine.edition import FORMAT, BaseEdition, EditionError, Shelf, quoted, room
from engine.game import Game
from engine.registry import GAMES

LARGEST_FILE = 1_000_000
# A Discord select holds 25 values of 100 characters, and one is the built-in edition.
MOST_EDITIONS = 24
LONGEST_FILE_NAME = 100
# How much of a message a text may take once escaped, by its longest length.
_ROOM = {32: 48, 100: 130}

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# tomllib needs quadratic memory for a key such as a.a.a.a, so it must not be shown a long one.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_TOML_FAULT = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_TOML_ADVICE = {
    "[“”‘’]": 'text goes between straight quotes, "like this"',
    "\xa0": "the line has a no-break space; type a plain one",
    "\r.": "save it with LF or CRLF line ends",
    "^```": "remove the ``` lines around it",
}
_TOO_DEEP = "is nested far more deeply than any edition"

log = logging.getLogger(__name__)


class EditionFileError(Exception):
    """One line, with the file, the place and the cause."""

    def __init__(self, path: Path, fault: object) -> None:
        super().__init__(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], f"{path}: {fault}"))


class Folder(NamedTuple):
    editions: dict[str, BaseEdition]  # by the file's name
    faults: list[EditionFileError]


def load_shelf(folder: Path | None) -> Shelf:
    editions, faults = read_folder(folder)
    for fault in faults:
        log.warning("Left out of the house editions: %s", fault)
    return Shelf(editions)


def read_folder(folder: Path | None) -> Folder:
    """The editions on offer, and a fault for each file that is not. It never raises."""
    found = Folder({}, [])
    if folder is None:
        return found
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError as error:
        cause = f"the HOBBIT_EDITIONS folder cannot be read ({error.strerror})"
        return Folder({}, [EditionFileError(folder, cause)])
    for path in paths:
        if path.name.lower().endswith((".toml", ".toml.txt")) and not path.name.startswith("."):
            try:
                edition = read_house_edition(path)
                _check_among(path, edition, found.editions)
                found.editions[path.name] = edition
            except EditionFileError as fault:
                found.faults.append(fault)
    return found


def read_house_edition(path: Path) -> BaseEdition:
    """An edition in a file whose name can be its key in the lobby."""
    edition, name = read_edition(path), path.name
    if name.lower().endswith(".toml.txt"):
        cause = f"its name ends in .txt, which Windows may hide; rename it to {name[:-4]}"
    elif not name.lower().endswith(".toml") or name.startswith("."):
        cause = "the bot reads only files whose names end in .toml and do not start with a dot"
    elif _CONTROL.search(name):
        cause = "its name holds a control character or is not UTF-8; rename it"
    elif len(name.encode("utf-16-le")) // 2 > LONGEST_FILE_NAME:
        cause = f"its name is over {LONGEST_FILE_NAME} characters, too long for Discord; rename it"
    else:
        return edition
    raise EditionFileError(path, cause)


def read_edition(path: Path, game: Game | None = None) -> BaseEdition:
    """An edition that can be played: of this game, or else of the one that it names."""
    try:
        return edition_from(_parse(_read(path)), game)
    except EditionError as error:
        raise EditionFileError(path, error) from None


def edition_from(document: dict[str, Any], wanted: Game | None = None) -> BaseEdition:
    # These two come first, since they decide what every other key means.
    if type(version := document.get("format")) is int and version > FORMAT:
        cause = f"is newer than this release reads, which is {FORMAT}; upgrade hobbit-bot"
        raise EditionError("format", cause)
    game = GAMES[_choice(document, "game", GAMES, "")]
    if wanted and game is not wanted:
        raise EditionError("game", f"this is an edition of {game.id}, not of {wanted.id}")
    _check(document, inspect.type_info(game.edition_type), "")
    edition: BaseEdition = msgspec.convert(document, game.edition_type)
    if _as_read(edition.name) == "built in":
        raise EditionError("name", "the lobby calls the bot's own edition this; choose another")
    game.check_edition(edition)
    return edition


def _check_among(path: Path, edition: BaseEdition, shelved: Mapping[str, BaseEdition]) -> None:
    rivals = {_as_read(e.name): key for key, e in shelved.items() if e.game == edition.game}
    if twin := rivals.get(_as_read(edition.name)):
        cause = f"name: {twin} is also called {quoted(edition.name)}; give each its own name"
        raise EditionFileError(path, cause)
    if len(rivals) == MOST_EDITIONS:
        cause = f"{edition.game} already has {MOST_EDITIONS} house editions, all that a menu holds"
        raise EditionFileError(path, cause)


def _as_read(name: str) -> str:
    """Equal for names that differ only in case, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())


def _read(path: Path) -> str:
    try:
        if path.is_dir():
            raise EditionError("", "is a folder, not a file")
        if path.exists() and not path.is_file():
            raise EditionError("", "is a pipe or a device, not a file")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise EditionError("", f"cannot be read ({error.strerror})") from None
    if len(data) > LARGEST_FILE:
        raise EditionError("", "is over 1 MB, the most that an edition may be")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = "is not UTF-8 or UTF-16 (it may be ANSI, Windows-1252); save the file as UTF-8"
        raise EditionError(f"line {line}", cause) from None


def _parse(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise EditionError(f"line {line}", _TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_fault(str(error), text) from None
    except RecursionError:
        raise EditionError("", _TOO_DEEP) from None
    except ValueError:
        raise EditionError("", "holds a number with thousands of digits") from None
    if not document:
        raise EditionError("", "is empty; `hobbit-bot edition export GAME` prints one to change")
    return document


def _toml_fault(message: str, text: str) -> EditionError:
    found = _TOML_FAULT.fullmatch(message)
    assert found
    lines = text.split("\n")
    number = int(found[2] or len(lines))
    place = f"line {number}" + (f", column {found[3]}" if found[3] else "")
    cause = f"is not valid TOML ({found[1][:100]})"
    advice = [words for sign, words in _TOML_ADVICE.items() if re.search(sign, lines[number - 1])]
    return EditionError(place, "; ".join([cause, *advice]))


def _check(value: Any, kind: inspect.Type, place: str) -> None:
    """Hold a value to its declared type. msgspec would too, but in a programmer's words."""
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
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
    least, most = kind.min_length or 0, kind.max_length or LARGEST_FILE
    if not least <= len(items) <= most:
        wanted = least if least == most else f"{least} to {most}"
        raise EditionError(place, f"should have {wanted} entries, not {len(items)}")
    for number, item in enumerate(items, 1):
        _check(item, kind.item_type, f"{place} #{number}")


def _check_text(text: str, kind: inspect.StrType, place: str) -> None:
    if (most := kind.max_length) is None:
        return  # not shown as it is written; the game's own check reads it
    if found := _CONTROL.search(text):
        cause = f"holds a line break, tab or other control character (U+{ord(found[0]):04X})"
    elif len(text) > most:
        cause = f"is too long for Discord, at {len(text)} characters of {most}"
    elif room(text) > _ROOM[most]:
        cause = (
            f"is too long for Discord once escaped, at {room(text)} characters of {_ROOM[most]}; "
            "a punctuation mark counts as three and an emoji as two"
        )
    elif kind.min_length and not _as_read(text):
        cause = "is blank"
    else:
        return
    raise EditionError(place, cause)


def _within(place: str, key: str) -> str:
    return f"{place}, {key}" if place else key
