"""A finished game as a JSON file that anyone can replay. docs/records.md describes the format."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from engine.games.edition import FORMAT as EDITION_FORMAT
from engine.games.edition import BaseEdition, EditionError, quoted
from engine.games.edition_document import edition_from
from engine.games.game import Concealed, Game
from engine.games.registry import GAMES
from engine.model.attendance import Maker
from engine.model.entries import Entry
from engine.model.match import Match
from engine.model.table import Forfeit
from engine.text_file import TextFileError, read_text

T = TypeVar("T")

FORMAT = 1
LARGEST_MB = 1  # a game is about 50 kB, and ten times that once indented and saved as UTF-16
LARGEST_RECORD = LARGEST_MB * 1_000_000

Count = Annotated[int, Meta(ge=0, le=10**9)]


class UnreadableError(Exception):
    """The file is not a record. The message says why."""


class OtherVersionError(Exception):
    """The record may be sound, but this release cannot tell."""


class Chosen(Struct, frozen=True):
    """The options that the game was played with."""

    pace: str
    variants: tuple[str, ...]
    casual: bool
    house_edition: bool


class Sitter(Struct, frozen=True):
    """Who had a seat."""

    figure: str
    name: str | None
    ai: str | None
    level: str | None
    resigned_after: Count | None
    away: bool | None = None  # at the end; None if the first release ended the game


class Move(Struct, frozen=True):
    """One step of the game, and who made it."""

    step: Count
    seat: Count | None
    maker: Maker | None
    move: str
    events: Sequence[Any]


class Place(Struct, frozen=True):
    """How one seat finished."""

    place: Count | None
    score: tuple[Count, Count] | None
    forfeit: Forfeit | None
    won: bool


class Ended(Struct, frozen=True):
    """How the game came to its end."""

    ending: str
    reason: str
    everyone_loses: bool
    void: bool
    placings: tuple[Place, ...]


class Record(Concealed, frozen=True):
    """A finished game, whole enough to be replayed."""

    format: Count
    game: str
    rules_version: Count
    table: str
    ended_at: str
    seed: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    seed_hash: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    options: Chosen
    seats: tuple[Sitter, ...]
    result: Ended
    edition: dict[str, Any]
    moves: Annotated[tuple[Move, ...], Meta(min_length=1)]


class _Format(Struct):
    """The one field that every record has, read before the rest."""

    format: Annotated[int, Meta(ge=1, le=10**9)]


class _Rules(Struct):
    """The fields that say whether this release can replay a record."""

    game: str
    rules_version: Count


def record_of(match: Match, history: Sequence[Entry]) -> Record:
    """Every field is named here, so that nothing added to a table is published by accident."""
    table, result, options = match.table, match.table.result, match.table.options
    assert result is not None and match.hidden is not None
    seats = tuple(
        Sitter(
            table.game.figures[seat.figure],
            None if seat.player is None else match.people[seat.player].name,
            seat.ai,
            table.levels[number] if table.levels else None,
            seat.resigned_at,
            seat.away if seat.attendance else None,
        )
        for number, seat in enumerate(table.seats)
    )
    placings = tuple(Place(p.place, p.score, p.forfeit, p.won) for p in result.placings)
    return Record(
        FORMAT,
        table.game_id,
        table.rules_version,
        table.id,
        datetime.fromtimestamp(result.wall_time, UTC).isoformat(timespec="seconds"),
        match.hidden.seed,
        table.seed_hash,
        Chosen(table.pace, options.variants, options.casual, options.edition is not None),
        seats,
        Ended(result.ending, result.reason, result.everyone_loses, result.is_void, placings),
        as_json(match.edition),
        tuple(Move(e.number, e.seat, e.maker, e.move, as_json(e.events)) for e in history),
    )


def as_json(value: object) -> Any:
    """The value as a reader of the file gets it."""
    return msgspec.json.decode(msgspec.json.encode(value))


def encode(record: Record) -> bytes:
    """A line for each key and for each move, so that a step is easy to find."""
    fields = msgspec.structs.asdict(record)
    moves = b",\n".join(map(msgspec.json.encode, fields.pop("moves")))
    lines = (b'"%b": %b,\n' % (k.encode(), msgspec.json.encode(v)) for k, v in fields.items())
    return b'{\n%b"moves": [\n%b\n]\n}\n' % (b"".join(lines), moves)


def read_record(path: Path) -> Record:
    """A record of this release's format and rules, whose set-up is one that the game has."""
    document = _parse(path)
    # These come first, since they decide what every other key means.
    if (version := _convert(document, _Format).format) > FORMAT:
        raise OtherVersionError(f"It has format {version}, and this release reads up to {FORMAT}.")
    rules = _convert(document, _Rules)
    if (game := GAMES.get(rules.game)) is None:
        raise OtherVersionError(f"It is of {quoted(rules.game)}, a game that this release lacks.")
    if rules.rules_version != game.rules_version:
        raise OtherVersionError(
            f"It was played under version {rules.rules_version} of {game.title}'s rules, "
            f"and this release has version {game.rules_version}."
        )
    record = _convert(document, Record)
    _check_setup(record, game)
    return record


def edition_of(record: Record) -> BaseEdition:
    game = GAMES[record.game]
    if type(version := record.edition.get("format")) is int and version > EDITION_FORMAT:
        raise OtherVersionError("Its edition has a newer format than this release reads.")
    try:
        # First, since the check of an edition speaks of TOML, which has no null.
        msgspec.convert(record.edition, game.edition_type)
        edition = edition_from(record.edition, game)
    except (EditionError, msgspec.ValidationError, UnicodeError) as error:
        raise UnreadableError(f"Its edition cannot be played: {error}.") from None
    for variant in game.lacking(edition):
        if variant in record.options.variants:
            raise UnreadableError(f"Its edition has no components for the variant {variant!r}.")
    return edition


def _parse(path: Path) -> object:
    try:
        return json.loads(read_text(path, LARGEST_RECORD), object_pairs_hook=_without_repeats)
    except TextFileError as error:
        raise UnreadableError(f"It {error}.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = f"It is not JSON, or was cut short ({error.msg}: {place})"
    except RecursionError:
        cause = "It is nested far more deeply than any record"
    except ValueError:
        cause = "It holds a number with thousands of digits"
    raise UnreadableError(f"{cause}. Download the record again.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Otherwise a person could read one value while the replay checked another."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise UnreadableError(f"It gives the key {quoted(key)} twice.")
        table[key] = value
    return table


def _convert(document: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UnreadableError(f"It is not a game's record: {error}.") from None


def _check_setup(record: Record, game: Game) -> None:
    seats = record.seats
    if len(seats) not in game.seats_with_no_lobby:
        span = f"{game.seats[0]} to {game.seats[-1]}"
        raise UnreadableError(f"{game.title} takes {span} seats, not {len(seats)}.")
    if len(record.result.placings) != len(seats):
        raise UnreadableError("Its result does not have one placing for each seat.")
    if len({seat.figure for seat in seats} & set(game.figures)) != len(seats):
        raise UnreadableError(f"Each seat needs its own figure of {', '.join(game.figures)}.")
    for variant in record.options.variants:
        if variant not in [known.id for known in game.variants]:
            raise OtherVersionError(f"It has the variant {quoted(variant)}, new to this release.")
    levels: list[str | None] = [*game.levels]
    for seat in seats:
        if seat.level not in (levels or [None]):
            raise UnreadableError(f"{seat.figure}'s starting level is not one of {game.title}'s.")
