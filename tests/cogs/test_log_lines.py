import logging
import re

import pytest

from bot.logs import RedactingFormatter
from tests.club import whispered


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO)
    ours = ("bot.", "cogs.", "engine.")
    return lambda: [
        RedactingFormatter().format(record)
        for record in caplog.records
        if record.name.startswith(ours) or record.levelno >= logging.ERROR
    ]


def bug(*_):
    raise ZeroDivisionError("planted")


async def test_a_game_logs_one_line_at_its_start_and_one_at_its_end(club, lines):
    await club.begin("hobbiton")
    table = (await club.match()).table.id
    await club.move((await club.awaited())[0])
    await club.confirm(club.ann, "leave", "Resign")
    assert [line.split(": ", 1)[1] for line in lines()] == [
        f"table {table}: hobbiton started, 2 seats",
        f"table {table}: hobbiton ended (last_person), 2 seats",
    ]


@pytest.mark.parametrize("way", ["click", "command"])
@pytest.mark.parametrize("place", ["open_panel", "clicked"])
async def test_a_bug_gets_a_private_apology_whose_id_is_logged_with_the_table(
    club, lines, caplog, monkeypatch, way, place
):
    await club.begin("quest")
    table, public = (await club.match()).table.id, len(club.public())
    caplog.clear()
    monkeypatch.setattr(f"bot.delivery.table_messages.TableMessages.{place}", bug)
    asked = club.press(club.ann, "My hand") if way == "click" else club.command(club.ann, "hand")
    apology, logged = whispered(await asked), lines()
    # The fixture fails a test that leaves a bug behind.
    caplog.clear()
    club.env._errors.clear()

    (reference,), (line,) = re.findall("`(.+)`", apology), logged
    assert apology.startswith("Sorry")
    assert "planted" not in apology
    assert len(club.public()) == public
    assert f"table {table}: failure {reference}\\nTraceback" in line
    assert line.endswith("ZeroDivisionError: planted")
