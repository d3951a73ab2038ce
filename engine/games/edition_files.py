"""Reads house editions, and says in plain words why a file cannot be played."""

import logging
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from engine.games.edition import BaseEdition, EditionError, Shelf, quoted
from engine.games.edition_document import CONTROL, as_read, edition_from
from engine.games.game import Game
from engine.text_file import TextFileError, read_text

# The Quest's is 18 kB, and twice that in UTF-16. tomllib can need hundreds of bytes for each.
LARGEST_FILE = 100_000
# A Discord select holds 25 values of 100 characters, and one is the built-in edition.
MOST_EDITIONS = 24
LONGEST_FILE_NAME = 100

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
        super().__init__(CONTROL.sub(lambda found: ascii(found[0])[1:-1], f"{path}: {fault}"))


class Folder(NamedTuple):
    """What was found in the folder of house editions."""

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
    elif CONTROL.search(name):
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
    except (EditionError, TextFileError) as error:
        raise EditionFileError(path, error) from None


def _check_among(path: Path, edition: BaseEdition, shelved: Mapping[str, BaseEdition]) -> None:
    rivals = {as_read(e.name): key for key, e in shelved.items() if e.game == edition.game}
    if twin := rivals.get(as_read(edition.name)):
        cause = f"name: {twin} is also called {quoted(edition.name)}; give each its own name"
        raise EditionFileError(path, cause)
    if len(rivals) == MOST_EDITIONS:
        cause = f"{edition.game} already has {MOST_EDITIONS} house editions, all that a menu holds"
        raise EditionFileError(path, cause)


def _read(path: Path) -> str:
    with suppress(OSError):  # reading it gives the cause
        if path.is_dir():
            raise EditionError("", "is a folder, not a file")
        if path.exists() and not path.is_file():
            raise EditionError("", "is a pipe or a device, not a file")
    return read_text(path, LARGEST_FILE)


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
