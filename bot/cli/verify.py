"""`hobbit-bot verify`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.cli.common import fail
from engine.games.edition import built_in, quoted
from engine.games.registry import GAMES
from engine.records import verify as checks
from engine.records.record import (
    OtherVersionError,
    Record,
    UnreadableError,
    edition_of,
    read_record,
)

# 2 is a wrong command line.
DIFFERS, UNREADABLE, OTHER_VERSION, WRONG_SEED = 1, 3, 4, 5
_LONGEST_LINE = 1000


def verify(
    record: Annotated[
        Path, typer.Argument(metavar="RECORD", readable=False, help="From /hobbit history.")
    ],
    pasted: Annotated[
        str | None,
        typer.Option("--hash", metavar="HASH", help="The hash that More showed during the game."),
    ] = None,
    lobby: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A name or figure in the lobby. Give one a seat, from the top."
        ),
    ] = None,
) -> None:
    """Replay a finished game's record, and say whether its seed gives what happened."""
    seen_hash = None if pasted is None else _hash_in(pasted)
    try:
        lines = list(_findings(record, seen_hash, lobby))
    except UnreadableError as error:
        _stop(f"{record} cannot be checked. {error}", UNREADABLE)
    except OtherVersionError as error:
        advice = "That is no sign of tampering: check it with the release that made it."
        _stop(f"{record} is from another version. {error} {advice}", OTHER_VERSION)
    except checks.WrongSeedError as error:
        _stop(f"Not verified. {error}", WRONG_SEED)
    except checks.DiffersError as error:
        _stop(f"Not verified. {error}", DIFFERS)
    for line in lines:
        typer.echo(_as_text(line))


def _findings(path: Path, seen_hash: str | None, lobby: list[str] | None) -> Iterator[str]:
    record = read_record(path)
    game, edition = GAMES[record.game], edition_of(record)
    checks.check_seed(record, seen_hash)
    if lobby:
        checks.check_seat_order(record, lobby)
    checks.check_play(record, edition)

    yield f"Verified: {game.title}, table {quoted(record.table)}."
    if seen_hash:
        yield "Seed: it matches the hash that you gave."
    else:
        yield f"Seed: it matches the record's own hash, {record.seed_hash}."
        yield "  That counts only if More showed the same during the game. --hash compares them."
    plain = "this release's built-in one"
    kind = plain if edition == built_in(game) else f"NOT {plain}, so read its dice and cards"
    yield f"Edition: {quoted(edition.name)}, which is {kind}."
    yield f"Variants: {', '.join(record.options.variants) or 'none'}."
    order = ", ".join(map(checks.called, checks.lobby_order(record)))
    if lobby:
        yield "Seat order: the seed draws it from the lobby that you gave."
    else:
        yield f"Seat order: not checked without --lobby. It is right if the lobby listed {order}."
    yield f"Moves: all {len(record.moves) - 1} are legal, and give the recorded events."
    yield from _result(record)


def _result(record: Record) -> Iterator[str]:
    result = record.result
    if result.ending == "played":
        yield "Result: the replay gives these scores."
    else:
        yield f"Result: the game was broken off ({quoted(result.ending)}), with no scores."
    for seat, placing in zip(record.seats, result.placings, strict=True):
        notes = [
            "won" if placing.won and not result.void else None,
            f"place {placing.place}" if placing.place else None,
            "score {}, tie-break {}".format(*placing.score) if placing.score else None,
            seat.level and f"{seat.level} level",
            placing.forfeit,
        ]
        yield f"  {checks.called(seat)}: {', '.join(filter(None, notes)) or 'no place'}"
    if record.seats[0].away is None:
        yield "Absence: taken as recorded, since the record says that the first release ended it."
    if result.void and any(placing.place for placing in result.placings):
        yield "Void: the record says that a moderator voided it later, so it counts for nobody."
    elif result.void:
        yield "Void: nobody won."


def _hash_in(pasted: str) -> str:
    """The whole line from the More page will do."""
    found = re.findall(r"\b[0-9a-f]{64}\b", pasted.lower())
    if len(found) != 1:
        raise typer.BadParameter("Give one hash of 64 digits, 0-9 and a-f.", param_hint="--hash")
    return str(found[0])


def _as_text(line: str) -> bytes:
    """Nothing that a terminal would obey. As bytes, since the locale may lack a name's letters."""
    shown = line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown).encode()


def _stop(reason: str, code: int) -> NoReturn:
    fail(_as_text(reason), code)
