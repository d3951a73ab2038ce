import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.games.registry import GAMES
from engine.games.simulation import RandomPlayer


def simulate(line):
    return CliRunner().invoke(app, ["simulate", *line.split()], env={"COLUMNS": "200"})


def figures(line):
    result = simulate(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("game", GAMES)
def test_win_shares_follow_the_order_of_the_seats(game):
    found = figures(f"{game} --seats random,normal --games 10 --seed 1")
    assert found["games"] == 10
    assert sum(found["win_share"]) == pytest.approx(1)
    assert found["win_share"][1] > found["win_share"][0]


def test_each_game_reports_its_own_figures():
    assert figures("hobbiton --games 2")["mean_turns"] > 1
    quest = figures("quest --games 2")
    assert 0 <= quest["smaug_rate"] <= 1
    assert 0 < quest["attempt_success_rate"] < 1
    assert {quest["runaway_rate"], quest["comeback_rate"]} <= {0, 0.5, 1}


@pytest.mark.parametrize("game", GAMES)
def test_the_decisions_are_those_of_one_seat_in_one_game(game, monkeypatch):
    asked, choose = [], RandomPlayer.choose
    monkeypatch.setattr(RandomPlayer, "choose", lambda *given: asked.append(1) or choose(*given))
    found = figures(f"{game} --seats random,random,random --games 2")
    assert found["mean_decisions"] == pytest.approx(len(asked) / 6)
    assert asked


def test_the_seed_the_variants_and_the_levels_decide_the_games():
    def rate(options):
        return figures(f"quest --games 3 {options}")["attempt_success_rate"]

    assert rate("--seed 1") == rate("--seed 1 --level standard")
    assert len({rate("--seed 1"), rate("--seed 2"), rate("--seed 1 --level challenge")}) == 3
    plain, greedy = figures("hobbiton --games 5"), figures("hobbiton --games 5 --variant greed")
    assert plain["mean_turns"] != greedy["mean_turns"]


@pytest.mark.parametrize("levels", ["--level first,challenge", "--level first --level challenge"])
def test_each_seat_may_have_its_own_level(levels):
    assert figures(f"quest --games 1 {levels}")["levels"] == ["first", "challenge"]


def test_the_table_goes_to_stdout_and_the_progress_bar_to_stderr():
    line = "hobbiton --seats random,normal --games 4"
    result = simulate(line)
    (row,) = [row for row in result.stdout.splitlines() if "normal" in row]
    assert f"{figures(line)['win_share'][1]:.1%}" in row
    assert "Mean turns" in result.stdout
    assert "100%" in result.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chess", "'chess' is not one of quest, hobbiton"),
        ("quest --seats normal,wizard", "'wizard' is not one of random, easy"),
        ("quest --seats normal", "takes 2 to 5 seats, not 1"),
        ("hobbiton --seats easy,easy,easy,easy,easy", "takes 2 to 4 seats, not 5"),
        ("quest --games 0", "--games"),
        ("quest --variant greed", "'greed' is not one of points, bitter"),
        ("quest --level [/x]", "'[/x]' is not one of first"),
        ("quest --level first,first,first", "one for each of the 2 seats"),
        ("hobbiton --level first", "has no starting levels"),
    ],
)
def test_a_mistake_is_explained(line, words):
    result = simulate(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
