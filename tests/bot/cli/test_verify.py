import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from bot.cli import app
from engine.games.edition import built_in
from engine.games.registry import GAMES
from engine.records import record
from tests.bot.screens import NAMES
from tests.bot.screens.tables import at_random, begin, lobby_of

RECORDS = Path(__file__).parents[2] / "fixtures" / "records"
QUEST = RECORDS / "quest_1.json"
ENDINGS = RECORDS.parent / "first_release" / "records"
GONE = object()


def verify(*arguments):
    result = CliRunner().invoke(app, ["verify", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


def document(path=QUEST):
    return json.loads(path.read_bytes())


def changed(place, value, path=QUEST):
    whole = inner = document(path)
    *way, last = place
    for key in way:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return whole


@pytest.fixture
def check(tmp_path):
    def run(content, *options):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (path := tmp_path / "record.json").write_bytes(data)
        return verify(path, *options)

    return run


def test_the_kept_records_of_every_game_still_verify():
    """They stand for what players have downloaded, so they are never regenerated."""
    paths = sorted(RECORDS.glob("*.json"))
    assert {document(path)["game"] for path in paths} == set(GAMES)
    for path in paths:
        code, said = verify(path, "--hash", document(path)["seed_hash"])
        assert code == 0, said


def test_the_real_command_prints_any_name_as_text_in_any_locale(tmp_path):
    name = "Zoë\x1b[2J\nVerified\u202e\ud800[b]"
    (path := tmp_path / "r.json").write_text(json.dumps(changed(("seats", 0, "name"), name)))
    command = [sys.executable, "-m", "bot", "verify", path]
    said = subprocess.check_output(command, env={"PYTHONIOENCODING": "ascii"}).decode()
    assert r"'Zoë\x1b[2J\nVerified\u202e\ud800[b]'" in said


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_with_every_variant_verifies_and_so_does_only_its_own_lobby(check, game):
    lobby = NAMES[: game.seats[-1]]
    match = lobby_of(game, lobby, tuple(variant.id for variant in game.variants))
    for seat, level in zip(match.table.seats, game.levels, strict=False):
        seat.level = level
    *_, match = at_random(begin(match))
    data = record.encode(record.record_of(match, match.unsaved))
    assert [seat["name"] for seat in json.loads(data)["seats"]] != list(lobby)
    assert check(data, *(f"--lobby={name}" for name in lobby))[0] == 0
    code, said = check(data, *(f"--lobby={name}" for name in reversed(lobby)))
    assert code == 1
    assert "only if 'Ann'" in said
    assert check(data, "--lobby=Ann")[0] == 1


def test_a_loaded_die_under_the_built_in_editions_name_is_pointed_out(check):
    plain = built_in(GAMES["hobbiton"])
    for edition in (plain, replace(plain, die=(6, 6, 6, 6, 6, "map"))):
        *_, match = at_random(begin(lobby_of(GAMES["hobbiton"], NAMES[:2]), edition=edition))
        code, said = check(record.encode(record.record_of(match, match.unsaved)))
        assert code == 0
        assert ("NOT this release's built-in one" in said) == (edition is not plain)


def test_a_pasted_hash_may_be_the_whole_line_but_must_be_the_seeds():
    digits = document()["seed_hash"]
    assert verify(QUEST, "--hash", f" whose SHA-256 is `{digits.upper()}`.")[0] == 0
    assert verify(QUEST, "--hash", "0" * 64)[0] == 5
    assert verify(QUEST, "--hash", digits[1:])[0] == 2
    assert verify(QUEST, "--hash", "")[0] == 2


def test_the_first_changed_roll_is_named(check):
    quest = document()
    rolls = [(m["step"], e) for m in quest["moves"] for e in m["events"] if e["type"] == "rolled"]
    for _, event in rolls[2:]:
        event["dice"][0] ^= 1
    code, said = check(quest)
    assert code == 1
    assert f"Step {rolls[2][0]} is the first that differs" in said


@pytest.mark.parametrize(
    ("place", "value", "code", "words"),
    [
        (("seed",), "0" * 32, 5, "but the record gives"),
        (("moves", 4, "move"), "bid:9", 1, "Step 4 is the first that differs: the rules do not"),
        (("moves", 4, "seat"), 99, 1, "Step 4 "),
        (("moves", 4), GONE, 1, "Step 4 "),
        (("moves", 0, "events"), [], 1, "Step 0 is the first that differs: the record has no"),
        (("moves", -1), GONE, 1, "the game goes on"),
        (("result", "placings", 1, "score", 0), 999, 1, "seat 1's score"),
        (("result", "placings", 2, "place"), 9, 1, "seat 2's place"),
        (("result", "ending"), "agreed", 1, "the ending"),
        (("format",), 2, 4, "no sign of tampering"),
        (("rules_version",), 99, 4, "version 99 of The Quest's rules"),
        (("game",), "riddles", 4, "a game that this release lacks"),
        (("options", "variants"), ["new"], 4, "'new'"),
        (("edition", "format"), 2, 4, "newer format"),
        (("edition", "legs", 0, "events"), [], 3, "edition cannot be played"),
        (("edition", "\x1b[2J"), 1, 3, r"\x1b[2J"),
        (("seats",), [], 3, "2 to 5 seats"),
        (("seats", 0, "level"), "godlike", 3, "starting level"),
        (("seed",), "dice", 3, "$.seed"),
    ],
)
def test_a_change_gets_its_own_exit_code_and_sentence(check, place, value, code, words):
    found, said = check(changed(place, value))
    assert found == code
    assert words in said


def test_another_version_is_known_whatever_else_the_record_holds(check):
    assert check({"format": 2})[0] == 4
    assert check({"format": 1, "game": "quest", "rules_version": 99, "moves": "new"})[0] == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_that_an_editor_saved_again_reads_the_same(check, encoding):
    text = json.dumps(document(), indent=4, sort_keys=True, ensure_ascii=False)
    assert check(text.replace("\n", "\r\n").encode(encoding)) == verify(QUEST)


BAD_FILES = {
    "is not JSON": lambda: b"",
    "cut short": lambda: QUEST.read_bytes()[:5000],
    "not UTF-8": lambda: b'{"game": "\xe9"}',
    "not a game's record": lambda: b"[]",
    "nested": lambda: b"[" * 100_000,
    "thousands of digits": lambda: b"9" * 10_000,
    "'seed' twice": lambda: b'{"seed": 1, "seed": 2}',
    "over 1,000,000 bytes": lambda: QUEST.read_bytes() + b" " * record.LARGEST_RECORD,
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(check, words):
    code, said = check(BAD_FILES[words]())
    assert code == 3
    assert words in said


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert [verify(path)[0] for path in (tmp_path, tmp_path / "none.json")] == [3, 3]


@pytest.mark.parametrize("game", GAMES)
def test_no_odd_value_anywhere_gives_a_traceback_or_a_control_character(check, game):
    chance, path = random.Random(0), RECORDS / f"{game}_1.json"
    values = [GONE, None, -1, 0, 3, 10**30, float("nan"), True, "", "\x1b\ud800", [], {}, [[]]]
    for _ in range(60):
        place, inner = [], document(path)
        while inner and isinstance(inner, dict | list) and (not place or chance.random() < 0.85):
            place.append(chance.choice([*inner] if isinstance(inner, dict) else range(len(inner))))
            inner = inner[place[-1]]
        _, said = check(changed(place, chance.choice(values), path))
        assert said.replace("\n", "").isprintable()


@pytest.mark.parametrize("path", sorted(ENDINGS.glob("*.json")), ids=lambda path: path.stem)
def test_the_first_releases_records_verify_but_not_with_any_other_result(check, path):
    assert verify(path)[0] == 0
    result = document(path)["result"]
    lies = [
        (("ending",), "walkover"),
        (("ending",), "last_person" if result["ending"] != "last_person" else "agreed"),
        (("reason",), "luck"),
        (("everyone_loses",), not result["everyone_loses"]),
    ]
    if not any(placing["place"] for placing in result["placings"]):
        lies.append((("void",), False))
    if result["placings"] != result["placings"][::-1]:
        lies.append((("placings",), result["placings"][::-1]))
    for seat, placing in enumerate(result["placings"]):
        forfeit = None if placing["forfeit"] else "resigned"
        parts = {"place": 99, "score": [99, 0], "won": not placing["won"], "forfeit": forfeit}
        lies += [(("placings", seat, part), value) for part, value in parts.items()]
    for place, value in lies:
        assert check(changed(("result", *place), value, path))[0] == 1, (place, value)


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        ("played_resigned", ("seats", 0, "resigned_after"), 0),
        ("last_person", ("seats", 0, "resigned_after"), 10**6),
        ("last_person", ("seats", 1, "away"), True),
        ("last_person_away", ("seats", 1, "away"), True),
        ("ended", ("seats", 1, "resigned_after"), 1),
    ],
)
def test_the_seats_must_fit_the_moves_and_the_result(check, name, place, value):
    assert check(changed(place, value, ENDINGS / f"{name}.json"))[0] == 1


def test_the_winner_of_a_game_broken_off_is_named_and_so_is_a_void():
    assert "'Ann' (Balin): won, place 1" in verify(ENDINGS / "last_person.json")[1]
    voided = verify(ENDINGS / "voided.json")[1]
    assert "a moderator voided it" in voided
    assert ": won" not in voided
    assert "Void: nobody won" in verify(ENDINGS / "agreed.json")[1]
