import os
import sqlite3
import time
from contextlib import closing
from hashlib import sha256

import pytest

from engine.storage import copies, meta, schema
from engine.storage.database import Database
from engine.storage.errors import StorageError
from tests.fixtures.make_database import FOLDER, put_in_place

# Operators' databases have run these. To change the schema, add a migration and a line here.
LANDED = {
    "001_tables.sql": "f0f91aa494b51004449d84a1e2594f0cbcd8aaecd3be40a1897e94fde7ef3db8",
    "002_ratings.sql": "65f4c8adad0d7381abdfb3fa50b840f2f26285ff12accaa8432c422aec528993",
    "003_privacy.sql": "f54cddd7f34d3c3703b1f7cb78602666eacd254eef5e1ff56cdda029c956b759",
    "004_history.sql": "098f86fa72a91630d6635b6dab2188429e4971d4f105a20122e0a8ecdc392808",
    "005_right_results.sql": "63b2c625e9373e8a99976532bf405fb048da29b7d6d70aa4b3fc372123311900",
    "006_lineage.sql": "26a858cfbc989cf6eeb5767e4499ac2b1d3b1a17e016aa4d112c4866d437f128",
    "007_wake_ups.sql": "b4c30b31f86b7a6a14d2fda7c10bd2094339200aeb39defe352188561bb0e4f5",
    "008_message_owners.sql": "93b2e712706a1d00745eb58b8faffc2e58ebfeaed99f2299fe95ae55632940d5",
    "009_private_tables.sql": "6e9246bd24897999be827013e3854bca822461f7b34a7048e0c8613ec7b79eae",
    "010_daily.sql": "5e98de013b389ce9178bcbf891aa2d387f768297330be4a0379e43b8f468d235",
    "011_newcomers.sql": "887958b2745490a00f5e5ca0d3be1df61f25c2c74239afdbcf5d5d3d0e878779",
    "012_hall_of_fame.sql": "1287c100433f054eb9de7260f3835de842bfcff0b6d726ec7dd960ec8165a23d",
    "013_server_settings.sql": "2ebb5ed600086533629ed49cc1d4eaf7c39a765e331b278a34ace9a2db3f55eb",
    "014_tournaments.sql": "0ce8568a44218d86afa72c187007ea6de7912ad3576370c2425e10d3252bf19e",
    "015_seasons.sql": "26b295fa09ecb2419aa6b90a7a7468382e6ed77e3b0196dad7a78758c70adb00",
    "016_invites.sql": "4cbc7eb70db725290426be26ebbc83617c2cec870d44532fe6bd2ea082358afe",
    "017_languages.sql": "d0cf73528361947e2ce20764a6050b2671c2a53bd446e7d753fd32912fae1587",
}


def test_a_landed_migration_never_changes():
    texts = {file.name: file.read_text(encoding="utf-8") for file in schema.MIGRATIONS}
    assert {name: sha256(text.encode()).hexdigest() for name, text in texts.items()} == LANDED
    assert [int(name[:3]) for name in texts] == list(range(1, len(texts) + 1))


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def newer(path):
    execute(path, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)")


def foreign_and_still_empty(path):
    path.unlink()
    execute(path, "PRAGMA application_id = 7; PRAGMA user_version = 1")


def not_a_database(path):
    path.write_text("DISCORD_TOKEN=\n" * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (newer, "newer release"),
        (foreign, "another program's"),
        (foreign_and_still_empty, "another program's"),
        (not_a_database, "not a database"),
        (cut_short, "malformed"),
    ],
)
async def test_a_file_that_this_release_cannot_use_is_refused_untouched(path, spoil, reason):
    await (await Database.open(path)).close()
    spoil(path)
    before = path.read_bytes()

    with pytest.raises(StorageError, match=reason) as refusal:
        await (await Database.open(path)).close()

    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


async def test_a_migration_runs_once_and_whole_or_not_at_all(path, tmp_path, monkeypatch):
    await (await Database.open(path)).close()
    migration, version = tmp_path / "next.sql", len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, migration])
    insert = "INSERT INTO meta VALUES ('migrated', 1);"

    migration.write_text(f"{insert} DROP TABLE missing;")
    with pytest.raises(StorageError):
        await Database.open(path)
    assert schema.version_of(path) == version

    migration.write_text(insert)
    for _ in range(2):
        database = await Database.open(path)
        migrated = await database.read(meta.get, "migrated")
        await database.close()
        assert (migrated, schema.version_of(path)) == (1, version + 1)


def rows_in(path):
    with closing(sqlite3.connect(path)) as db:
        names = ("tables", "seats", "moves")
        return [db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names]


@pytest.fixture
async def next_migration(path, tmp_path, monkeypatch):
    """Of a database with games in it."""
    put_in_place(FOLDER / "schema_4.db", path)
    await (await Database.open(path)).close()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / "next.sql"])
    return tmp_path / "next.sql"


async def test_a_migration_that_rebuilds_a_table_loses_no_rows_to_a_cascade(path, next_migration):
    with closing(sqlite3.connect(path)) as db:
        ((definition,),) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'tables'")
    next_migration.write_text(
        f"{definition.replace('tables', 'rebuilt', 1)}; INSERT INTO rebuilt SELECT * FROM tables;"
        "DROP TABLE tables; ALTER TABLE rebuilt RENAME TO tables;"
    )
    before = rows_in(path)

    await (await Database.open(path)).close()

    assert all(before)
    assert (rows_in(path), schema.version_of(path)) == (before, len(schema.MIGRATIONS))


async def test_a_migration_that_would_leave_orphans_is_undone(path, next_migration):
    next_migration.write_text("DELETE FROM tables;")
    before = rows_in(path)

    with pytest.raises(StorageError, match="was undone"):
        await Database.open(path)

    assert (rows_in(path), schema.version_of(path)) == (before, len(schema.MIGRATIONS) - 1)


async def test_an_upgrade_keeps_a_private_copy_for_a_week(path):
    put_in_place(FOLDER / "schema_4.db", path).chmod(0o644)
    before = rows_in(path)

    await (await Database.open(path)).close()

    (copy,) = copies.kept(path, "before-upgrade")
    assert (rows_in(copy), schema.version_of(copy)) == (before, 4)
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    for days, is_kept in ((6.9, True), (7.1, False)):
        os.utime(copy, (then := time.time() - days * 86400, then))
        copies.delete_old(path)
        assert copy.exists() == is_kept
