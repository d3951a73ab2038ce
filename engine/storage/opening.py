"""Getting a database file ready for the bot: the checks, the migrations and the mark."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from engine.storage import application, checks, copies, mark, meta, schema
from engine.storage.application import Claim
from engine.storage.mark import Lineage, Mark

CHECK_PATIENCE = 0.5  # a larger database is checked while the bot runs

log = logging.getLogger(__name__)


class Prepared(NamedTuple):
    """What the start found out about the file."""

    lineage: Lineage
    is_checked: bool


def prepare(path: Path, claim: Claim | None, busy_timeout: float) -> Prepared:
    """It changes nothing until every check has passed, and can be cut short anywhere."""
    checks.require_recent_sqlite()
    checks.require_writable(path)
    checks.require_not_lost(path)
    is_new = not path.exists()
    if is_new:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    has_anothers_log = mark.has_anothers_log(path)
    with closing(schema.read_only(path, without_log=has_anothers_log)) as db:
        version = schema.version_in(db, path)
        if claim:
            application.check(db, path, claim)
        found = mark.lineage(db)
    if has_anothers_log:
        _set_log_aside(path)
    from_backup = version > 0 and mark.is_backup(mark.header_of(path))
    is_behind = mark.may_be_behind(path, found, from_backup)
    is_checked = checks.is_found_sound(path, checks.after(CHECK_PATIENCE))
    _make_private(path)
    with closing(sqlite3.connect(path, isolation_level=None, timeout=busy_timeout)) as db:
        db.execute("PRAGMA secure_delete=ON")
        _migrate(db, path, version)
        lineage = _take_up(db, path, claim, is_behind)
    log.info("%s the database %s", "created" if is_new else "opened", path)
    return Prepared(lineage, is_checked)


def _set_log_aside(path: Path) -> None:
    aside = copies.new_name(path, "replaced")
    Path(f"{path}-shm").unlink(missing_ok=True)
    mark.log_of(path).rename(mark.log_of(aside))
    log.warning("a copy was put over %s, so the old log is now %s", path, mark.log_of(aside))


def _make_private(path: Path) -> None:
    """It holds hands and seeds. SQLite gives new journals the mode of their database."""
    for file in checks.files_of(path):
        if (mode := file.stat().st_mode) & 0o077:
            try:
                file.chmod(mode & 0o700)
            except PermissionError:
                log.warning(
                    "others can read %s; give it to the bot's user, who can stop that", file
                )


def _migrate(db: sqlite3.Connection, path: Path, version: int) -> None:
    if 0 < version < len(schema.MIGRATIONS):
        # One for each version, so that a start that keeps failing does not fill the disk.
        copy = Path(f"{path}.before-upgrade-{version}")
        copies.snapshot(db, copy)
        log.info("upgrading the database; %s is kept for %d days", copy, copies.KEPT_DAYS)
    schema.migrate(db, version)


def _take_up(db: sqlite3.Connection, path: Path, claim: Claim | None, is_behind: bool) -> Lineage:
    """That it is behind is stored first, since the steps after it hide the signs."""
    db.execute("BEGIN IMMEDIATE")
    if is_behind:
        meta.put_offline(db, "restored", 1)
        # From here its count runs beside that of later backups, and must not pass for theirs.
        db.execute("UPDATE lineage SET identity = lower(hex(randomblob(16)))")
    if claim:
        application.bind(db, claim.application)
    db.commit()
    db.execute("PRAGMA journal_mode=WAL")
    lineage = mark.lineage(db)
    mark.write(path, Mark(lineage, 0, ""), sync=True)
    for file in mark.stops(path):
        file.unlink()
    return lineage
