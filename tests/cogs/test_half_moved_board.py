import sqlite3
from contextlib import closing

from bot import create_bot


async def test_a_restart_finishes_moving_a_board_whose_revision_was_already_published(club):
    await club.begin("quest")
    old = club.board()
    await club.stop_bot()
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.execute("DELETE FROM unpublished")
        db.execute("UPDATE messages SET serial = 1 WHERE slot = 'board'")
    await club.env.restart_bot(create_bot(club.settings))
    assert club.board().id != old.id
