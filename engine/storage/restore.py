"""Putting a backup in the place of the database. The bot must not be running."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from aiosqlite import Connection

from engine.storage import checks, copies, mark, meta, privacy, schema, scrubbing
from engine.storage.errors import StorageError
from engine.storage.rows import fetch_column


class Restored(NamedTuple):
    """What a restore did."""

    replaced: Path | None  # where the old database now is
    has_erasures: bool  # whether those that it knew of were carried over


class Comparison(msgspec.Struct):
    """What the old database told of a backup. The next start reads it."""

    untouched: list[str]  # tables that were not played further


def restore(database: Path, backup: Path, is_latest: bool = False) -> Restored:
    """Until its last step, a single rename, the old database is whole and in its place.

    `is_latest` is the operator's word that the bot has not run since the backup.
    """
    try:
        _check(database, backup)
        with closing(schema.read_only(backup)) as db:
            lineage, known = mark.lineage(db), mark.read_original(database)
        if is_latest and known and known.whole != lineage and known.whole.is_at_least(lineage):
            raise StorageError(f"The bot has run since {backup} was made; leave out --latest.")
        is_latest |= bool(known and lineage.commits and known.whole == lineage)
        prefix = f"{copies.new_name(database, 'replaced').name}."
        with TemporaryDirectory(prefix=prefix, dir=database.parent) as folder:
            new = Path(folder, "new.db")
            with closing(schema.read_only(backup)) as db:
                copies.snapshot(db, new)
            replaced = _copy_aside(database)
            with closing(sqlite3.connect(new)) as db:
                db.execute("PRAGMA secure_delete=ON")
                db.execute("DELETE FROM meta WHERE key = 'restore_findings'")
                db.commit()
                has_erasures = database.exists() and _compare_with_old(db, database)
                if is_latest:
                    _vouch_for(db)
            _give_to_owner_of(database if database.exists() else database.parent, new)
            _do_without_log(database)
            new.replace(database)
        copies.sync(database.parent)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise StorageError(f"Nothing was restored: {cause}.") from error
    return Restored(replaced, has_erasures or is_latest)


async def pending(db: Connection) -> tuple[list[str], bool] | None:
    """After a start from a backup: the tables that it may have set back, and whether the
    erasures made since are known."""
    if not await meta.get(db, "restored"):
        return None
    stored = await meta.get(db, "restore_findings")
    untouched = msgspec.json.decode(stored, type=Comparison).untouched if stored else []
    open_tables = await fetch_column(db, "SELECT id FROM tables WHERE ending IS NULL")
    return [table_id for table_id in open_tables if table_id not in untouched], stored is not None


async def finish(db: Connection) -> None:
    """Note that nothing is `pending` any more."""
    await db.execute("DELETE FROM meta WHERE key IN ('restored', 'restore_findings')")


def _check(database: Path, backup: Path) -> None:
    if not backup.is_file():
        raise StorageError(f"There is no backup at {backup}.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the live database; name a backup.")
    try:
        if not checks.checked_version(backup):
            raise StorageError(f"{backup} is empty.")
    except StorageError as error:
        cause = str(error).split("; ")[0].rstrip(".")
        raise StorageError(f"{cause}, so nothing was restored. Choose another backup.") from error
    # A damaged or missing one is just what a restore is for.
    with suppress(sqlite3.Error), closing(schema.read_only(database)) as db:
        schema.require_ours(db, database)


def _vouch_for(db: sqlite3.Connection) -> None:
    with db:
        tables = [it for (it,) in db.execute("SELECT id FROM tables WHERE ending IS NULL")]
        meta.put_offline(db, "restore_findings", msgspec.json.encode(Comparison(tables)).decode())


def _copy_aside(database: Path) -> Path | None:
    """A log is kept even without its database, which may only have been moved."""
    aside = copies.new_name(database, "replaced")
    for ending in ("", *copies.JOURNALS):
        if (file := Path(f"{database}{ending}")).exists():
            (copy := Path(f"{aside}{ending}")).touch(mode=0o600)
            shutil.copyfile(file, copy)
            copies.sync(copy)
    return aside if aside.exists() else None


def _do_without_log(database: Path) -> None:
    """The log goes into the old database first, and so never meets the new one."""
    if database.exists() and not mark.has_anothers_log(database):
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as db:
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StorageError(f"Another program has {database} open; close it, and try again.")
    for ending in copies.JOURNALS:
        Path(f"{database}{ending}").unlink(missing_ok=True)


def _give_to_owner_of(model: Path, file: Path) -> None:
    """Or a restore by root would leave a file that the bot's user cannot read."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        shutil.chown(file, (owner := model.stat()).st_uid, owner.st_gid)


def _compare_with_old(db: sqlite3.Connection, database: Path) -> bool:
    """Says whether the old database opened, and is a later state of the same one."""
    if mark.has_anothers_log(database):
        return False
    try:
        with closing(schema.read_only(database)) as old, db:
            ours, theirs, known = mark.lineage(db), mark.lineage(old), mark.read_original(database)
            is_later = bool(ours.commits) and theirs.is_at_least(ours)
            _repeat_erasures(db, old, is_later)
            is_pending = meta.get_offline(old, "restored")
            is_newest = bool(known and theirs.is_at_least(known.whole)) and not is_pending
            if known and not theirs.is_at_least(known.whole) and not _has_findings(old):
                return False  # it is an older copy itself, and knows nothing of the time since
            # The first release's backups have no lineage, but share their players' random ids.
            if not (is_later or (not ours.commits and _share_a_player(db, old))):
                return False
            query = "SELECT id, json_extract(document, '$.moves') FROM tables WHERE ending IS NULL"
            unsure = {*old.execute(f"{query} AND json_extract(document, '$.restored') NOTNULL")}
            same = {*db.execute(query)} & {*old.execute(query)} - unsure if is_newest else set()
            findings = Comparison(sorted(table_id for table_id, _ in same))
            meta.put_offline(db, "restore_findings", msgspec.json.encode(findings).decode())
    except sqlite3.DatabaseError:
        return False
    return True


def _repeat_erasures(db: sqlite3.Connection, later: sqlite3.Connection, is_sure: bool) -> None:
    """Erase from a backup what a later database has. Either may have any released schema.

    Only if it `is_sure` to be a later state of the same database does a missing row mean anything.
    """
    users = dict(later.execute("SELECT id, user FROM players"))
    erased = {
        player: user
        for player, user in db.execute("SELECT id, user FROM players WHERE user IS NOT NULL")
        if (users[player] is None if player in users else is_sure)
    }
    db.executemany("UPDATE players SET user = NULL, name = NULL WHERE id = ?", zip(erased))
    their_dms = "SELECT 'dm:' || id || ? FROM players WHERE user IS NULL"
    db.executemany(f"DELETE FROM messages WHERE slot IN ({their_dms})", [("",), (":end",)])
    query = "SELECT user FROM preferences"
    gone = {*db.execute(query)} - {*later.execute(query)}
    if not is_sure:
        gone &= {*zip(erased.values())}
    db.executemany("DELETE FROM preferences WHERE user = ?", gone)
    if is_sure:  # a server that was deleted goes again at the first sweep
        db.executemany("REPLACE INTO departures VALUES (?, 0)", _guilds(db) - _guilds(later))
    db.execute(scrubbing.NOTE_ERASURE)


def _guilds(db: sqlite3.Connection) -> set[tuple[int]]:
    existing = [name for (name,) in db.execute("SELECT name FROM sqlite_master")]
    return {*db.execute(privacy.guilds_query(existing))}


def _has_findings(db: sqlite3.Connection) -> bool:
    return meta.get_offline(db, "restore_findings") is not None


def _share_a_player(db: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    query = "SELECT id FROM players"
    return not {*db.execute(query)}.isdisjoint(other.execute(query))
