import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from engine.model.table import TABLE_VERSION, Options, Table
from engine.storage import documents
from tests.fixtures.make_database import FOLDER

TABLE = Table("id", 1, 2, "quest", Options(), [], host=3, active_at=0, moves=5)
TEXT = msgspec.json.encode(TABLE).decode()


def test_a_document_is_stored_with_its_version():
    assert json.loads(TEXT)["version"] == TABLE_VERSION
    assert documents.decode(TEXT) == TABLE


def test_the_first_releases_documents_are_brought_up_to_date():
    with closing(sqlite3.connect(f"file:{FOLDER / 'schema_4.db'}?immutable=1", uri=True)) as db:
        texts = [text for (text,) in db.execute("SELECT document FROM tables")]
    tables = [documents.decode(text) for text in texts]

    assert not any("version" in json.loads(text) for text in texts)
    assert {(it.version, it.opener == it.host) for it in tables} == {(TABLE_VERSION, True)}
    (lobby,) = (table for table in tables if table.status == "lobby")
    assert [seat.accepted for seat in lobby.seats if seat.player] == [lobby.terms] * 2


def test_upgrades_run_in_order_from_the_stored_version(monkeypatch):
    upgrades = {
        TABLE_VERSION: lambda it: it.update(moves=it["moves"] + 1),
        TABLE_VERSION + 1: lambda it: it.update(moves=it["moves"] * 2),
    }
    monkeypatch.setattr(documents, "_UPGRADES", upgrades)
    monkeypatch.setattr(documents, "TABLE_VERSION", TABLE_VERSION + 2)

    table = documents.decode(TEXT)

    assert (table.moves, table.version) == (12, TABLE_VERSION + 2)
    assert documents.decode(msgspec.json.encode(table).decode()) == table


def test_a_newer_releases_document_is_refused():
    with pytest.raises(ValueError, match="newer release"):
        documents.decode(json.dumps(json.loads(TEXT) | {"version": TABLE_VERSION + 1}))
