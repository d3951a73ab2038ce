"""The lobby's estimates, and the simulation that they come from."""

from benchmarks import pace
from bot.screens.lobby.estimates import ESTIMATES
from engine.games.registry import GAMES

QUEST = GAMES["quest"]


def test_there_is_one_for_every_game_length_number_of_people_and_pace():
    assert [*ESTIMATES] == [(game.id, *rest) for game, *rest in pace.cases()]


def test_one_of_them_is_what_the_simulation_gives_today():
    assert ESTIMATES["quest", True, 2, "slow"] == pace.estimate(QUEST, True, 2, "slow")


def test_standing_orders_halve_the_days_of_the_same_quests_for_four():
    asked, ordered = (
        [pace.play_slowly(pace.Party(QUEST, habit=habit), number) for number in range(5)]
        for habit in ("asked", "orders")
    )
    assert [game.scores for game in asked] == [game.scores for game in ordered]
    assert 2 * sum(game.seconds for game in ordered) <= sum(game.seconds for game in asked)
