"""Databases from earlier commits, opened by today's bot."""

import re
from collections import Counter
from hashlib import sha256

import pytest

from bot.screens.screen import Action
from engine.storage import matches
from tests.club import controls, said
from tests.fixtures.make_database import DAY, FOLDER, move_to_the_stored_server, put_in_place

# Add a line for a new fixture. Never change one.
LANDED = {
    "schema_4.db": "59ab64a227e9240cc33b8cbada11f7cd9c9ec244d8252cc60d326726e14b66f8",
    "schema_17.db": "478236df5de50d17bb7a492966b56ba8900a4d72957f26c680f3b1a3853ef14d",
}
MOVES = "SELECT * FROM moves"


def test_no_fixture_is_regenerated_or_dropped():
    found = {path.name: sha256(path.read_bytes()).hexdigest() for path in FOLDER.glob("*.db")}
    assert found == LANDED


async def leaderboard(club, channel, game):
    text = said(await club.eve.slash(channel, "hobbit leaderboard", game=game))
    rows = re.findall(r"(Ann|Ben)\W+(\d+) wins? in (\d+) games?", text)
    return {name: (int(wins), int(games)) for name, wins, games in rows}


async def finish(club, channel):
    """From the board, or from one open panel each, since the stored DMs are gone too."""
    for member in (club.ann, club.ben):
        await member.slash(channel, "hobbit hand")
    for _ in range(1000):
        if not (awaited := await club.awaited(channel)):
            return
        panels = [m for m in club.private(awaited[0], channel) if controls(m, Action.MOVE)]
        message = panels[-1] if panels else club.board(channel)
        control = club.random.choice(controls(message, Action.MOVE))
        await awaited[0].click(message, custom_id=control.custom_id)


@pytest.mark.parametrize("name", LANDED)
async def test_a_stored_database_opens_and_every_game_in_it_finishes(club, tmp_path, name):
    channels = await move_to_the_stored_server(club)
    copy = put_in_place(FOLDER / name, tmp_path / name)
    club.settings = club.settings.model_copy(update={"database": copy})
    old_moves = set(club.sql(MOVES))
    old_results = club.sql("SELECT id, game FROM tables WHERE ending = 'played'")
    await club.restart(downtime=30 * DAY)

    before = {game: await leaderboard(club, channels[0], game) for _, game in old_results}
    assert before.keys() == {"quest", "hobbiton"}
    for game, games in Counter(game for _, game in old_results).items():
        assert [played for _, played in before[game].values()] == [games, games]
    for table_id, _ in old_results:
        table = (await club.bot.tables.get(table_id)).table
        assert len(await club.bot.database.read(matches.history, table)) == table.moves + 1

    expected, kinds = before, set()
    for channel in channels[1:]:
        match = await club.match(channel)
        kinds.add((match.table.game_id, match.state and match.state.phase))
        # This Discord has never seen the stored messages.
        await club.ann.slash(channel, "hobbit table")
        if controls(club.board(channel), Action.START):
            await club.press(club.ann, "Start", channel)
        await finish(club, channel)

        assert len(club.results(channel)) == 1
        match = await club.bot.tables.get(match.table.id)
        assert match.table.result.ending == "played"
        ranking = expected[match.table.game_id]
        for seat, placing in zip(match.table.seats, match.table.result.placings, strict=True):
            if seat.player:
                wins, games = ranking[player := match.people[seat.player].name]
                ranking[player] = (wins + placing.won, games + 1)

    assert kinds >= {
        ("hobbiton", None),
        ("hobbiton", "match"),
        ("quest", "bid"),
        ("quest", "reroll"),
    }
    assert club.sql("SELECT id FROM tables WHERE ending IS NULL") == []
    assert old_moves < set(club.sql(MOVES))
    assert {game: await leaderboard(club, channels[0], game) for game in before} == expected
