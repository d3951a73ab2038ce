import random
import sqlite3
from contextlib import closing

import pytest

from engine.model.ratings import Tier
from engine.storage import rebuild, results, schema, standings, stats
from tests.engine.storage.seasons import GUILD, add_players, finish

BOARD = standings.Ranking(GUILD, "quest")
FORGET = "UPDATE players SET user = NULL, name = NULL WHERE id = ?"


def new_database():
    db = sqlite3.connect(":memory:")
    schema.migrate(db, 0)
    add_players(db, range(1, 31))
    return closing(db)


@pytest.fixture
def db():
    with new_database() as db:
        yield db


def season(games):
    chance = random.Random(1)
    for _ in range(games):
        order = chance.sample([*range(1, 31), "easy", "hard"], chance.randint(3, 5))
        yield {
            "order": order,
            "game": chance.choice(["quest", "quest", "hobbiton"]),
            "resigned": order[-chance.randint(1, 2) :] if chance.random() < 0.3 else (),
            "void": chance.random() < 0.1,
            "casual": chance.random() < 0.1,
        }


def test_a_rebuild_gives_the_same_ratings_though_players_were_forgotten(db):
    for number, game in enumerate(season(200)):
        finish(db, **game)
        if number % 40 == 5:
            db.execute(FORGET, (game["order"][0],))

    stored = standings.ratings(db, GUILD, "quest")
    assert len(stored) == 30
    assert rebuild.replay(db, GUILD, "quest").ratings == stored


def test_a_voided_game_might_never_have_been_played_though_others_finish_meanwhile(db, monkeypatch):
    monkeypatch.setattr(rebuild, "PLAYERS_A_WRITE", 4)
    voided, played, later = finish(db, [1, 2, 3]), [*season(120)][:100], [*season(120)][100:]
    for game in played:
        finish(db, **game)

    results.strike(db, voided)
    work = rebuild.replay(db, GUILD, "quest")
    while work.voided:
        played.append(later.pop())
        finish(db, **played[-1])
        rebuild.save_some(db, work)

    assert len(played) > 103
    with new_database() as clean:
        for game in played:
            finish(clean, **game)
        query = "SELECT * FROM standings WHERE games > 0"
        assert db.execute(query).fetchall() == clean.execute(query).fetchall()


def test_a_result_cannot_be_recorded_twice(db):
    with pytest.raises(sqlite3.IntegrityError):
        results.record(db, finish(db, [1, 2]))


def test_an_opponent_who_is_forgotten_and_returns_is_not_a_second_opponent(db):
    for _ in range(5):
        finish(db, [1, 2])
    db.execute(FORGET, (2,))

    finish(db, [1, 3])
    assert standings.rating_of(db, 1, "quest").tier is Tier.PROVISIONAL
    finish(db, [1, 4])
    assert standings.rating_of(db, 1, "quest").tier is Tier.ESTABLISHED
    assert rebuild.replay(db, GUILD, "quest").unsaved == []


def test_the_established_rank_first_then_the_provisional_then_the_unrated(db):
    for winner in (2, 2, 2, 3, 4):
        finish(db, [winner, 1])
    for _ in range(9):
        finish(db, [5, "easy"])
    db.execute(FORGET, (3,))

    page = standings.page(db, BOARD, 5, 0)

    assert [row.user for _, row in page.rows] == [1, 2, 4, 5]
    assert page.own == (4, (5, "Player 5", Tier.UNRATED, 0, 9, 9))


def test_equals_share_a_place_across_pages_and_a_page_past_the_end_is_the_last(db):
    for winner in range(1, 13):
        finish(db, [winner, winner + 12])

    page = standings.page(db, BOARD, 24, 1)

    assert [place for place, _ in page.rows] == [1, 1] + [13] * 8
    assert (page.own[0], page.pages) == (13, 3)
    assert standings.page(db, BOARD, 24, 99).number == 2


def test_stats_count_levels_streaks_and_meetings(db):
    for order in ([1, 2], [1, "easy", "hard"], [1, "easy", "easy"], ["hard", 2, 1], [1, 3]):
        finish(db, order)
    finish(db, [1, 2], void=True)
    finish(db, [1, 2], void=True, resigned=[2])

    (career,) = stats.careers(db, GUILD, 1, 2)

    assert (career.wins, career.games, career.best_score) == (4, 5, 20)
    assert career.against_ai == {"easy": (2, 2), "hard": (1, 2)}
    assert (career.streak, career.longest_streak) == (1, 3)
    assert career.meetings == (2, 1, 0)
