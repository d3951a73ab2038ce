import json
import os
import string
import tomllib
import tracemalloc

import pytest

from bot.screens.markup import escape, length
from engine.games.edition import EditionError, built_in, room
from engine.games.edition_document import edition_from
from engine.games.edition_files import LARGEST_FILE, EditionFileError, read_edition, read_folder
from engine.games.registry import GAMES


def source(game, name=None):
    text = GAMES[game].edition_file.read_text(encoding="utf-8")
    old = f'name = "{built_in(GAMES[game]).name}"'
    return text if name is None else text.replace(old, f"name = {json.dumps(name)}", 1)


def changed(game, path, value):
    """The built-in document with one value set, or with None removed."""
    document = table = tomllib.loads(source(game))
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        table = table[key]
    if value is None:
        del table[last]
    else:
        table[last] = value
    return document


def refusal(path):
    with pytest.raises(EditionFileError) as caught:
        read_edition(path)
    return str(caught.value).removeprefix(f"{path}: ")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_from_a_windows_editor_loads_the_same(tmp_path, game, encoding):
    text = source(game, "X").replace('"X"', '"Éowyn’s 🐉"')
    (tmp_path / "OURS.TOML").write_text(text, encoding=encoding, newline="\r\n")
    expected = edition_from(changed(game, "name", "Éowyn’s 🐉"))
    assert read_folder(tmp_path) == ({"OURS.TOML": expected}, [])


@pytest.mark.parametrize(
    ("game", "written"), [("hobbiton", "Hobbiton"), ("quest", "QUEST"), ("quest", "The Quest")]
)
def test_the_game_may_be_written_as_the_bot_shows_it(game, written):
    assert edition_from(changed(game, "game", written)) == built_in(GAMES[game])


def test_the_limit_leaves_room_for_twice_the_largest_export_in_utf_16():
    largest = max(len(source(game).replace("\n", "\r\n").encode("utf-16")) for game in GAMES)
    assert 2 * largest < LARGEST_FILE


TRAVEL = {"kind": "travel", "name": "On", "flavour": ""}
ABILITY = TRAVEL | {"kind": "ability", "wins": "lowest", "ability": {"axes": 1}}
WORDY = ABILITY | {"name": "w" * 32, "ability": {"axes": 1, "shields": 1, "turns_a_die": True}}
NO_DWARVES = {"dwarf": 0, "hobbit": 8, "rune": 4, "food": 4}
CARD = "legs.1.cards.2"

FAULTS = {
    "quest": [
        ("format", 2, "format: is newer than this release reads"),
        ("format", True, "format: should be 1, not true"),
        ("game", "chess", "game: should be 'quest' or 'hobbiton', not the text 'chess'"),
        ("game", None, "the key 'game' is missing"),
        ("name", " \u200b", "name: is blank"),
        ("name", "Built  In", "name: the lobby calls the bot's own edition this"),
        ("colour", 1, "'colour' is not a key; the keys here are format, game, name"),
        (f"{CARD}.jewls", 1, "legs #2, cards #3: 'jewls' is not a key; did you mean 'jewels'?"),
        (f"{CARD}.jewels", None, "legs #2, cards #3: the key 'jewels' is missing"),
        (f"{CARD}.jewels", "2", "should be a whole number from 1 to 20, not the text '2'"),
        (f"{CARD}.jewels", 21, "jewels: should be a whole number from 1 to 20, not 21"),
        (f"{CARD}.name", "w" * 33, "legs #2, cards #3, name: is too long for Discord, at 33"),
        (f"{CARD}.name", "<" * 17, "name: is too long for Discord once escaped, at 51"),
        (f"{CARD}.flavour", "🐉" * 66, "flavour: is too long for Discord once escaped, at 132"),
        (f"{CARD}.flavour", "a\nb", "flavour: holds a line break, tab or other control"),
        (f"{CARD}.name", "a\u202eb", "control character (U+202E)"),
        ("die", [{}], "die: should have 6 entries, not 1"),
        ("legs.0.events.0", {"Kind": "gift"}, "#1: 'Kind' is not a key; did you mean 'kind'?"),
        ("legs.0.events.0.kind", [], "events #1, kind: should be 'travel' or 'ability' or"),
        ("legs.0.events", [TRAVEL | {"max_players": 4}] * 7, "Travelling cards for 5 players"),
        ("tracks.cunning", [0, 0, 0], "tracks, cunning: has 3 spaces, but points has"),
        ("short", True, "short: should be a table of keys, not true"),
        ("short.tiles", None, "short: the key 'tiles' is missing"),
        ("short.die", [], "short: 'die' is not a key; the keys here are smaug_steps, tiles, legs"),
        ("short.smaug_steps", 0, "short, smaug_steps: should be a whole number from 1 to 15"),
        ("short.legs.1", None, "short, legs: should have 2 entries, not 1"),
        ("short.legs.1.cards.0.jewls", 1, "short, legs #2, cards #1: 'jewls' is not a key"),
        ("short.legs.1.events", [ABILITY], "short, legs #2, events: too few Travelling cards"),
        ("short.legs.0.events", [TRAVEL] * 3 + [ABILITY] * 13, "Ability cards in all"),
    ],
    "hobbiton": [
        ("die.0", "Map", "die #1: should be a whole number from 1 to 6 or 'map', not the text"),
        ("die", [2, 2, 4, 4, 6, 6], "die: hole A2 cannot be reached from A1 with this die"),
        ("shapes.1.bridges", [], "shapes #2: hole A3 cannot be reached from A1 along the paths"),
        ("paths.1", "A1-D4", "paths #2: the holes 'A1-D4' are not side by side"),
        ("paths.1", "A1", "paths #2: 'A1' should name two holes"),
        ("shapes.0.rows.0", "A1 A2 A3 E9", "shapes #1, rows: 'E9' is not a hole"),
        ("tokens.green.rune", 5, "tokens: 9 rune tokens is an odd number"),
        ("tokens.green.dwarf", 6, "tokens, green: 17 tokens for 16 holes"),
        ("tokens", {"beige": NO_DWARVES, "green": NO_DWARVES}, "a game could never end"),
    ],
}


@pytest.mark.parametrize(
    ("game", "path", "value", "words"), [(g, *fault) for g in FAULTS for fault in FAULTS[g]]
)
def test_a_fault_is_given_with_its_place_and_cause(game, path, value, words):
    with pytest.raises(EditionError) as caught:
        edition_from(changed(game, path, value))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("cards", "words"),
    [([ABILITY] * 4, "16 Ability cards in all"), ([WORDY] * 2, "too long for Discord, at 576")],
)
def test_one_hand_must_be_able_to_hold_every_ability(cards, words):
    document = tomllib.loads(source("quest"))
    for leg in document["legs"]:
        leg["events"] = [TRAVEL] * 7 + cards
    with pytest.raises(EditionError, match=words):
        edition_from(document)


UNREADABLE = {
    "is empty": b"\xef\xbb\xbf# nothing\r\n",
    "line 2, column 8: is not valid TOML": b"format = 1\ngame = quest\n",
    "line 1: is not valid TOML (Unclosed array)": b"die = [1",
    "straight quotes": "game = “quest”".encode(),
    "no-break space": "format =\xa01".encode(),
    "remove the ``` lines": b"```toml\nformat = 1\n```",
    "LF or CRLF": b"format = 1\rname = 'a'\r",
    "is not UTF-8 or UTF-16 at line 2 (it may be": 'a = 1\nname = "Café"'.encode("cp1252"),
    "is nested far more deeply": b"die = " + b"[" * 5000,
    "line 2: is nested far more deeply": b"\n" + b"a.'b'." * 2000 + b"c = 1",
    "thousands of digits": b"format = " + b"9" * 5000,
    "not so large a number": b"game = 0x" + b"f" * 5000,
    "not a date or time": b"game = 2020-01-01",
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_a_file_that_is_no_edition_is_explained(tmp_path, words):
    (path := tmp_path / "ours.toml").write_bytes(UNREADABLE[words])
    assert words in refusal(path)


def test_what_is_not_a_readable_file_is_explained(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    assert refusal(tmp_path / "pipe.toml") == "is a pipe or a device, not a file"
    assert refusal(tmp_path) == "is a folder, not a file"
    assert refusal(tmp_path / "gone.toml") == "cannot be read (No such file or directory)"


def test_a_file_over_the_limit_is_refused_without_being_read(tmp_path):
    (path := tmp_path / "big.toml").write_bytes(source("hobbiton").encode().ljust(10**5, b"#"))
    assert read_edition(path) == built_in(GAMES["hobbiton"])
    os.truncate(path, 10**8)
    tracemalloc.start()
    message, (_, peak) = refusal(path), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert message.startswith("is over 100,000 bytes")
    assert peak < 3 * 10**6


def test_a_folder_gives_its_good_editions_and_a_line_for_each_other(tmp_path):
    refused = {
        "b.toml": "b.toml: name: a.toml is also called 'OURS '; give each its own name",
        "c.toml.txt": "rename it to c.toml",
        "d\n.toml": "d\\n.toml: its name holds a control character",
        "e" * 96 + ".toml": "its name is over 100 characters",
    }
    for name in (*refused, ".hidden.toml", "notes.txt"):
        (tmp_path / name).write_text(source("hobbiton", "OURS "))
    (tmp_path / "a.toml").write_text(source("hobbiton", "Ours"))
    (tmp_path / "q.toml").write_text(source("quest", "Ours"), encoding="utf-8")
    editions, faults = read_folder(tmp_path)
    assert list(editions) == ["a.toml", "q.toml"]
    assert all(words in str(fault) for words, fault in zip(refused.values(), faults, strict=True))


def test_no_text_takes_more_room_than_is_allowed_for_it():
    for sign in string.printable + "é🐉":
        assert length(escape(f"a{sign * 9}a")) <= room(f"a{sign * 9}a")
