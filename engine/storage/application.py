"""The Discord application that a database belongs to. Another could not edit its messages."""

from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from engine.storage import meta
from engine.storage.errors import UnusableError

_FIRST_COMMANDS = files(__package__) / "migrations" / "first_release_commands.json"


class Claim(NamedTuple):
    """The application whose token the bot has, and whether it is to take the database over."""

    application: int
    takes_over: bool = False


def is_anothers(db: Connection, application: int) -> bool:
    """Whether a different application has used the database."""
    if not _has_table(db, "meta"):
        return False
    if (owner := _owner(db)) is not None:
        return owner != application
    # The first release stored only a hash of its application's id together with its commands.
    theirs = sha256(b"[%d,%b]" % (application, _FIRST_COMMANDS.read_bytes())).hexdigest()
    return meta.get_offline(db, "commands") not in (None, theirs)


def check(db: Connection, path: Path, claim: Claim) -> None:
    """Raises if the database is another application's, and is not to be taken over."""
    if is_anothers(db, claim.application) and not claim.takes_over:
        raise UnusableError(
            f"{path} belongs to another Discord application than DISCORD_TOKEN's. Use that one's "
            "token, or give this one its own HOBBIT_DATABASE. To move the database to this "
            f"application for good, set HOBBIT_MOVE_TO_APPLICATION={claim.application}."
        )


def bind(db: Connection, application: int) -> None:
    """Make the database this application's. After a take-over, open tables are posted anew."""
    if is_anothers(db, application):
        open_tables = "SELECT id FROM tables WHERE ending IS NULL"
        db.execute(f"DELETE FROM messages WHERE owner IN ({open_tables})")
        db.execute("REPLACE INTO unpublished SELECT id, revision FROM tables WHERE ending IS NULL")
    db.execute("UPDATE lineage SET application = ?", (application,))
    db.execute("DELETE FROM meta WHERE key = 'commands'")


def _owner(db: Connection) -> int | None:
    if not _has_table(db, "lineage"):
        return None
    owner: int | None = db.execute("SELECT application FROM lineage").fetchone()[0]
    return owner


def _has_table(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())
