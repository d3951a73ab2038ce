"""A table's JSON document, as this release or an earlier one stored it."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from engine.model.table import TABLE_VERSION, Table

Document = dict[str, Any]


class _Versioned(Struct):
    """The one field that says how to read the rest of a document."""

    version: int = 1


def decode(text: str) -> Table:
    """A document of an earlier version is upgraded. One of a later version is a ValueError."""
    version = msgspec.json.decode(text, type=_Versioned).version
    if version == TABLE_VERSION:
        return msgspec.json.decode(text, type=Table)
    if version > TABLE_VERSION:  # read as today's, it would lose its new fields at the next save
        raise ValueError(f"A newer release stored this table, as version {version}.")
    document = msgspec.json.decode(text)
    for older in range(version, TABLE_VERSION):
        _UPGRADES[older](document)
    return msgspec.convert(document | {"version": TABLE_VERSION}, Table)


def _to_version_2(document: Document) -> None:
    """A running game's turns are not counted here: that takes its moves, which `load` has."""
    document["opener"] = document["host"]
    if document.pop("capped", False):
        document["cap"] = "cap"
    for motion, vote in document.get("votes", {}).items():
        vote["tag"] = motion
    if document.get("status", "lobby") == "lobby":
        terms = msgspec.to_builtins(msgspec.convert(document, Table).terms)
        for seat in document["seats"]:
            seat["accepted"] = terms if "player" in seat else None


# Each takes a document of its version to the next, in place.
_UPGRADES: dict[int, Callable[[Document], None]] = {1: _to_version_2}
